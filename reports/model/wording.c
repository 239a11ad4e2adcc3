#include "wording.h"

#include "support.h"

void text_replace(char **slot, const char *text) {
    g_autofree char *before = *slot;
    *slot = g_strdup(text);
}

void text_keep_first(char **slot, const char *text) {
    if (!*slot)
        *slot = g_strdup(text);
}
