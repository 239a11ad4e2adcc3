#include "kernel_text.h"

#include <string.h>

static const struct {
    const char *kind, *pattern, *replacement;
} rules[] = {
    {"edge", " ([<>]) ", " \\1= "},
    {"edge", " ([<>])= ", " \\1 "},
    {"edge", " == ", " != "},
    {"dropped offset", " ?\\+ ?\\w*offset\\w*\\b(?![\\[(])", ""},
    {"dropped increment", " ?\\* ?\\w*(?:inc|_ld|stride\\w*)\\b", ""},
    {"swapped operands", "(?<![\\w.\\]])(\\w+)( ?[/%] ?| - )(\\w+)(?![\\w.\\[(])", "\\3\\2\\1"},
    {"swapped indices", "(get_\\w+_id)\\(0\\)", "\\1(1)"},
    {"swapped indices", "(get_\\w+_id)\\([12]\\)", "\\1(0)"},
    {"swapped indices", "\\[([^][]+)\\]\\[([^][]+)\\](?!;\\s*$)", "[\\2][\\1]"},
    {"swapped indices", "\\.x\\b", ".y"},
    {"swapped indices", "\\.y\\b", ".x"},
    {"sign", " \\+ (?!0\\b)", " - "},
    {"sign", " - ", " + "},
    {"sign", "= -", "= "},
    {"lost conjugate", "(?<!#define )COMPLEX_CONJUGATE\\([^;]*\\);", ""},
    {"removed guard", "\\bif \\(.*\\) \\{", "if (1) {"},
    {"removed guard", " && [^&|()]+(?=[)&|])", ""},
    {"removed barrier", "barrier\\(CLK_\\w+\\);", ""},
    {"narrowed type", "\\bint (\\w*index\\w* =)", "short \\1"},
    {"narrowed type", "\\b(?:single)?real (\\w+ =)", "float \\1"},
};

static void edit_free(void *pointer) {
    g_free(((line_edit *)pointer)->mutated);
    g_free(pointer);
}

static GRegex **compile_rules(void) {
    GRegex **compiled = g_new(GRegex *, G_N_ELEMENTS(rules));
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        compiled[i] = g_regex_new(rules[i].pattern, G_REGEX_RAW, 0, NULL);
    return compiled;
}

GPtrArray *edits_of_line(const char *line) {
    GRegex **compiled = ONCE(compile_rules());
    GPtrArray *edits = g_ptr_array_new_with_free_func(edit_free);
    const char *comment = strstr(line, "//"), *start = line + strspn(line, " \t");
    g_autofree char *code = g_strndup(line, comment ? (size_t)(comment - line) : strlen(line));
    if (*start == '#' && !g_str_has_prefix(start, "#define"))
        return edits;
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(compiled[i], code, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            int from = 0, to = 0;
            g_match_info_fetch_pos(match, 0, &from, &to);
            g_autofree char *replacement =
                g_match_info_expand_references(match, rules[i].replacement, NULL);
            line_edit edit = {rules[i].kind,
                              g_strdup_printf("%.*s%s%s", from, line, replacement, line + to)};
            if (g_str_equal(edit.mutated, line))
                g_free(edit.mutated);
            else
                g_ptr_array_add(edits, g_memdup2(&edit, sizeof edit));
        }
    }
    return edits;
}
