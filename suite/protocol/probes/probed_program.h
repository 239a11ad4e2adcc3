/* Puts probes into a program on its way to the compiler. CLBlast makes a program of #define lines
   and whole kernel files, so each file's text is exchanged for the one with probes. */
#pragma once

#include "probe_folder.h"

/* The source to compile in place of this one, or NULL. If a program of CLBlast's gets no probes,
   the folder gets a note that says why. */
char *probed_program(const probe_folder *folder, const char *source);
