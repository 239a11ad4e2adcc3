/* The program's own folders. */
#pragma once

#include "fail.h"

/* A file that is installed with the program, such as "worker"; "" gives their folder. Interned. */
const char *workspace_installed(const char *name);

/* A private temporary folder, made on first use. It is removed when the program ends in any way,
   even by SIGKILL. */
const char *workspace_temporary(GError **error);
