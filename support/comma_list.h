/* Sets of names, as sorted text with commas. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sorts the strings, and joins the distinct ones with commas; NULL if there are none. */
char *comma_list(GPtrArray *items);

/* The same for the items of two such lists, either of which may be NULL. */
char *comma_list_union(const char *one, const char *other);

/* Replaces the list with that union. */
void comma_list_add(char **list, const char *items);

/* The list may be NULL. */
bool comma_list_has(const char *list, const char *item);

/* "a, b and c" for such a list, or "a, b and 5 more" past `most` items. */
char *comma_list_in_prose(const char *list, unsigned most);
