#include "text.h"

const char *interned(char *text) {
    g_autofree char *taken = text;
    return g_intern_string(taken);
}

char *text_capture(const char *text, const char *pattern, const char *groups) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match)
               ? g_match_info_expand_references(match, groups, NULL)
               : NULL;
}

char *text_substitute(const char *text, const char *pattern, const char *literal) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, literal, 0, NULL);
}
