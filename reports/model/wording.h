/* Small parts of sentences and lists. */
#pragma once

#include "comma_list.h"

static inline const char *plural(unsigned count) {
    return count == 1 ? "" : "s";
}

/* The slot owns a copy of `text`, which may be NULL: always, or only if it had none. */
void text_replace(char **slot, const char *text);
void text_keep_first(char **slot, const char *text);
