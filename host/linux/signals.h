/* What interrupt.c offers to the other files of this folder. */
#pragma once

/* Readable from the moment of an interrupt. */
int signals_descriptor(void);

/* For a new process: gives it the dispositions that this one was started with. */
void signals_restore(void);
