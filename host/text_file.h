/* Whole files, read within a limit and written so that a failure damages nothing. */
#pragma once

#include "support.h"

/* The contents of a file or pipe, with a NUL added. More than `limit` bytes is an error. */
char *text_file_read(const char *path, size_t limit, size_t *length, GError **error);

/* The same as bytes. */
GBytes *text_file_bytes(const char *path, size_t limit, GError **error);

/* Whether the first few kilobytes of a file have that text. */
bool text_file_head_has(const char *path, const char *text);

/* The one place where bytes become text. A byte order mark goes, and what is not UTF-8 becomes
U+FFFD. A zero byte is an error, which names `name`. */
char *text_from_bytes(const char *name, const char *bytes, size_t length, GError **error);

/* Replaces a file through a temporary name, creating its folder. A stream is written to. */
bool text_file_write(const char *path, const char *text, size_t length, GError **error);

/* The same for a file that starts with these permissions, less the umask. */
bool text_file_write_with_mode(const char *path, const char *text, size_t length, int mode,
                               GError **error);

/* Where a path leads if it is a symbolic link, whether or not that file exists; else the path. */
char *text_file_destination(const char *path);

/* The descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1. */
int text_file_descriptor(const char *path);

/* Whether it is a descriptor, a device or a pipe, which cannot be replaced or written twice. */
bool text_file_is_stream(const char *path);
