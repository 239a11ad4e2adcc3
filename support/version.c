#include "version.h"

#include <glib.h>

bool version_valid(const char *text) {
    return g_regex_match_simple("^\\d{1,6}(\\.\\d{1,6}){0,2}\\z", text, 0, 0);
}

static guint64 next_number(const char **text) {
    char *end = NULL;
    guint64 number = g_ascii_strtoull(*text, &end, 10);
    *text = *end == '.' ? end + 1 : end;
    return number;
}

int version_compare(const char *a, const char *b) {
    for (int part = 0; part < 3; part++) {
        guint64 left = next_number(&a), right = next_number(&b);
        if (left != right)
            return left < right ? -1 : 1;
    }
    return 0;
}
