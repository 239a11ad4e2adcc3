/* Names as users type them: in any letter case, in lists, and misspelt. Lists end in NULL. */
#pragma once

#include "fail.h"

/* The position of `name` in `names`, or -1. */
int names_find(const char *const *names, const char *name);

/* Like names_find, but a miss sets `error` as names_reject does. */
int names_choose(const char *what, const char *const *names, const char *name, GError **error);

/* The edit distance in which swapping two neighbours is one step. */
size_t names_distance(const char *a, const char *b);

/* The one of `names`, which must not be empty, that takes the fewest edits to reach. */
const char *names_nearest(const char *const *names, const char *name);

/* Fails with "unknown WHAT 'NAME'", naming the nearest of `names`, or all when they are few. */
bool names_reject(const char *what, const char *const *names, const char *name, GError **error);

/* Whether `name` matches a pattern with `*` and `?`. */
bool names_glob(const char *pattern, const char *name);
bool names_any_glob(const char *const *patterns, const char *name);

/* Where `part` first occurs in `text`, in any letter case; or NULL. */
const char *names_search(const char *text, const char *part);

/* The non-empty pieces of `text`, which may be NULL, between any of the `separators`. */
GStrv names_split(const char *text, const char *separators);

/* The keys of a table of strings, which still owns them, in strcmp's order. */
GList *names_sorted_keys(GHashTable *table);

/* Those of them that begin with `prefix`, as an array. */
GPtrArray *names_keys(GHashTable *table, const char *prefix);

/* Whether an array of strings has that text; and adds the string itself to one that has not. */
bool names_have(GPtrArray *names, const char *name);
void names_add_once(GPtrArray *names, const char *name);

/* Sorts an array of strings likewise. */
void names_sort(GPtrArray *names);

#define NAMES(strv) ((const char *const *)(strv))
