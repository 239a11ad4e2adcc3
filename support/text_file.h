/* Whole files, read within a limit and written so that a failure damages nothing. */
#pragma once

#include "fail.h"

/* The contents of a file or pipe, with a NUL added. More than `limit` bytes is an error. */
char *text_file_read(const char *path, size_t limit, size_t *length, GError **error);

/* Replaces a file through a temporary name, creating its folder. A device or pipe is written to. */
bool text_file_write(const char *path, const char *text, size_t length, GError **error);
