#include "template.h"

static gboolean choose_line(const GMatchInfo *match, GString *result, void *values) {
    g_autofree char *conditions = g_match_info_fetch(match, 1),
                    *line = g_match_info_fetch(match, 2);
    g_auto(GStrv) each = g_strsplit(conditions, "|", -1);
    bool kept = true;
    for (char **condition = each; **condition; condition++) {
        bool negated = (*condition)[1] == '!';
        kept &= g_hash_table_contains(values, *condition + 1 + negated) != negated;
    }
    g_string_append(result, kept ? line : "");
    return false;
}

static gboolean insert_value(const GMatchInfo *match, GString *result, void *values) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(result, g_hash_table_lookup(values, name));
    return false;
}

char *template_fill(const char *text, GHashTable *values) {
    g_autoptr(GRegex) line = g_regex_new("^((?:@!?\\w+\\|)+)(.*\\n)", G_REGEX_MULTILINE, 0, NULL),
                      name = g_regex_new("@(\\w+)@", 0, 0, NULL);
    g_autofree char *chosen = g_regex_replace_eval(line, text, -1, 0, 0, choose_line, values, NULL);
    return g_regex_replace_eval(name, chosen, -1, 0, 0, insert_value, values, NULL);
}
