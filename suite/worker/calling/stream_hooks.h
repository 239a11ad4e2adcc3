/* Passes what one loaded library writes to standard output and error on to printing.h as well. */
#pragma once

#include <stdbool.h>

/* `path` is the library's real path. False if its writes cannot be told from those of others. */
bool stream_hooks_install(const char *path);
