/* Making strings, and taking them apart. */
#pragma once

#include <glib.h>

/* Takes the text over, and returns a copy that nobody frees. NULL stays NULL. */
const char *interned(char *text);

/* Formatted, and interned. */
#define phrase(...) interned(g_strdup_printf(__VA_ARGS__))

static inline const char *text_or(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

/* Appends an item to a list, after `separator` unless the list is empty. */
#define text_join(list, separator, ...)                                                            \
    g_string_append_printf(g_string_append(list, (list)->len ? (separator) : ""), __VA_ARGS__)

/* `groups`, such as "\\1.\\2", filled in from the first match; or NULL. Both match bytes. */
char *text_capture(const char *text, const char *pattern, const char *groups);
char *text_substitute(const char *text, const char *pattern, const char *literal);
