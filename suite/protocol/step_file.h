/* Which of a request's calls a worker is at, so that a crash or a hang is that call's. A message
   for each would wake the supervisor, which takes as long as a small call. So the worker keeps the
   number in a file, which is read only after its death. */
#pragma once

#include <stddef.h>

/* In the worker. Without a file, nothing is noted. */
void step_file_open(const char *path);
void step_file_note(size_t step);

/* Removes the file. 0 if there is none. */
size_t step_file_take(const char *path);
