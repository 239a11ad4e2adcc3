#include "names.h"

#include <fnmatch.h>
#include <string.h>

enum { LONGEST_COMPARED = 64, MOST_LISTED = 16 };

int names_find(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    return -1;
}

int names_choose(const char *what, const char *const *names, const char *name, GError **error) {
    int position = names_find(names, name);
    if (position < 0)
        names_reject(what, names, name, error);
    return position;
}

size_t names_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    size_t steps[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                steps[i][j] = i + j;
                continue;
            }
            size_t differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            steps[i][j] = MIN(steps[i - 1][j], steps[i][j - 1]) + 1;
            steps[i][j] = MIN(steps[i][j], steps[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                steps[i][j] = MIN(steps[i][j], steps[i - 2][j - 2] + 1);
        }
    }
    return steps[rows][columns];
}

const char *names_nearest(const char *const *names, const char *name) {
    const char *nearest = names[0];
    for (; *names; names++)
        if (names_distance(name, *names) < names_distance(name, nearest))
            nearest = *names;
    return nearest;
}

bool names_reject(const char *what, const char *const *names, const char *name, GError **error) {
    const char *nearest = names_nearest(names, name);
    if (g_strv_length((char **)names) > MOST_LISTED ||
        names_distance(name, nearest) <= 1 + strlen(name) / 4)
        return fail(error, "unknown %s '%.80s'; did you mean '%s'?", what, name, nearest);
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    return fail(error, "unknown %s '%.80s'; choose from: %s", what, name, all);
}

bool names_glob(const char *pattern, const char *name) {
    return fnmatch(pattern, name, FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

bool names_any_glob(const char *const *patterns, const char *name) {
    for (; *patterns; patterns++)
        if (names_glob(*patterns, name))
            return true;
    return false;
}

const char *names_search(const char *text, const char *part) {
    for (size_t length = strlen(part); g_ascii_strncasecmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return text;
}

GStrv names_split(const char *text, const char *separators) {
    GStrv pieces = g_strsplit_set(text ? text : "", separators, -1);
    size_t kept = 0;
    for (size_t i = 0; pieces[i]; i++) {
        if (*pieces[i])
            pieces[kept++] = pieces[i];
        else
            g_free(pieces[i]);
    }
    pieces[kept] = NULL;
    return pieces;
}

GList *names_sorted_keys(GHashTable *table) {
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

GPtrArray *names_keys(GHashTable *table, const char *prefix) {
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GList) keys = names_sorted_keys(table);
    for (const GList *each = keys; each; each = each->next)
        if (g_str_has_prefix(each->data, prefix))
            g_ptr_array_add(names, each->data);
    return names;
}

bool names_have(GPtrArray *names, const char *name) {
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

void names_add_once(GPtrArray *names, const char *name) {
    if (!names_have(names, name))
        g_ptr_array_add(names, (char *)name);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void names_sort(GPtrArray *names) {
    g_ptr_array_sort(names, by_text);
}
