/* The program's own folders. */
#pragma once

#include "support.h"

/* A file that is installed with the program, such as "worker"; "" gives their folder. Interned. */
const char *workspace_installed(const char *name);

/* Whether a JVM can be given this path on a class path or library path. It resolves links, decodes
   the result as UTF-8, and takes ':' for the end of a path. */
bool workspace_suits_java(const char *path);

/* A private temporary folder, made on first use in TMPDIR, or in /tmp if only that suits Java. It
   is removed when the program ends: on Linux even by SIGKILL, and on Windows unless it is killed.
 */
const char *workspace_temporary(GError **error);
