/* The process that loads CLBlast and may crash with it. suite/protocol/requests.h has its protocol.
 */
#pragma once

/* Answers requests until the channel closes, and returns the process's exit status. `setup` is the
   text that worker_process.c passes. */
int worker_serve(const char *setup);
