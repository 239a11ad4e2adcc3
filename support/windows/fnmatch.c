#include "fnmatch.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* What follows the pattern's first element, if that matches the letter; or NULL. */
static const char *past_match(const char *pattern, char letter) {
    letter = g_ascii_tolower(letter);
    bool negated = *pattern == '[' && (pattern[1] == '!' || pattern[1] == '^');
    const char *first = pattern + 1 + negated;
    const char *end = *pattern == '[' && *first ? strchr(first + 1, ']') : NULL;
    if (!end)
        return *pattern == '?' || g_ascii_tolower(*pattern) == letter ? pattern + 1 : NULL;
    bool found = false;
    for (const char *low = first; low < end; low++) {
        char from = g_ascii_tolower(*low);
        low += low[1] == '-' && low + 2 < end ? 2 : 0;
        found |= from <= letter && letter <= g_ascii_tolower(*low);
    }
    return found != negated ? end + 1 : NULL;
}

int fnmatch(const char *pattern, const char *name, G_GNUC_UNUSED int flags) {
    const char *after_star = NULL;
    const char *starred = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            starred = name;
        } else if ((pattern = past_match(pattern, *name))) {
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++starred;
        } else {
            return 1;
        }
    }
    return pattern[strspn(pattern, "*")] != '\0';
}
