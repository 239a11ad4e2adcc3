/* Pieces of the doctor's sentences. Each is interned, so nobody frees it. */
#pragma once

#include <glib.h>

const char *phrase(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *phrase_of(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

/* A word of a command, quoted if a shell needs that. */
const char *phrase_quoted(const char *word);

/* Sorts the names, and gives the first few and how many more there are. */
const char *phrase_list(GPtrArray *names);
