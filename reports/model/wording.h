/* Small parts of sentences and lists. */
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline const char *plural(unsigned count) {
    return count == 1 ? "" : "s";
}

/* The slot owns a copy of `text`, which may be NULL: always, or only if it had none. */
void text_replace(char **slot, const char *text);
void text_keep_first(char **slot, const char *text);

/* "a, b and c" for such a list as below, or "a, b and 5 more" past `most` items. */
char *comma_list_in_prose(const char *list, unsigned most);

/* Sorts the strings, and joins the distinct ones with commas; NULL if there are none. */
char *comma_list(GPtrArray *items);

/* The same for the items of two such lists, either of which may be NULL. */
char *comma_list_union(const char *one, const char *other);

/* Replaces the list with that union. */
void comma_list_add(char **list, const char *items);

/* The list may be NULL. */
bool comma_list_has(const char *list, const char *item);
