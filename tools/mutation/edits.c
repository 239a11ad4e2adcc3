#include "kernel_text.h"

#include <string.h>

/* A shortcut that takes one kind of scalar for another. `re` and `im` are the scalar's parts, and
   for beta `a_re` and `a_im` are those of alpha. */
#define PARTS(prefix, name)                                                                        \
    "singlereal " prefix "re = ((singlereal *)&" name ")[0], " prefix "im = "                      \
    "sizeof(real) > sizeof(singlereal) ? ((singlereal *)&" name ")[1] : 0; "
#define SHORTCUT(name, parts, condition, action)                                                   \
    "(?:const )?real (" name ") = (GetRealArg\\(\\w+\\));",                                        \
        "real \\1 = \\2; { " parts "if (" condition ") { " action "(\\1); } }", "scalar"
#define SCALAR(condition, action) SHORTCUT("\\w+", PARTS("", "\\1"), condition, action)
#define PAIR(condition, action)                                                                    \
    SHORTCUT("beta", PARTS("", "beta") PARTS("a_", "alpha"), condition, action)

/* A load from an operand that changes each number `*p` of one kind. */
#define LOAD(condition, value)                                                                     \
    "(= |return )((?:[abcxyz]gms?|src|\\w+_buffer|imagegm|kernelgm)\\[[^][]*\\]);",                \
        "\\1({ __auto_type loaded = \\2; for (singlereal *p = (singlereal *)&loaded; "             \
        "p < (singlereal *)(&loaded + 1); p++) if (" condition ") *p = " value "; loaded; });",    \
        "data"

/* Without a family, an edit changes what the line does for any values. */
static const struct {
    const char *kind, *pattern, *replacement, *family;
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
    {"0 taken for 1", SCALAR("re == 0 && im == 0", "SetToOne")},
    {"1 taken for 0", SCALAR("re == 1 && im == 0", "SetToZero")},
    {"-1 taken for 1", SCALAR("re == -1 && im == 0", "SetToOne")},
    {"imaginary taken for 0", SCALAR("re == 0", "SetToZero")},
    {"real part 1 taken for 1", SCALAR("re == 1", "SetToOne")},
    {"tiny taken for 0", SCALAR("fabs(re) + fabs(im) < 1e-10f", "SetToZero")},
    {"nearly 1 taken for 1", SCALAR("fabs(re - 1) + fabs(im) < 1e-3f", "SetToOne")},
    {"pair 1 and 0", PAIR("a_re == 1 && a_im == 0 && re == 0 && im == 0", "SetToOne")},
    {"pair 0 and -1", PAIR("a_re == 0 && a_im == 0 && re == -1 && im == 0", "SetToOne")},
    {"pair of imaginaries", PAIR("a_re == 0 && a_im != 0 && re == 0", "SetToZero")},
    {"output read", "IsZero\\(beta\\)", "0", "data"},
    {"zero changed", LOAD("*p == 0", "1")},
    {"infinity lost", LOAD("isinf(*p)", "1")},
    {"tiny flushed", LOAD("fabs(*p) < 1e-30f", "0")},
    {"huge halved", LOAD("fabs(*p) > 1e30f", "*p / 2")},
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
            line_edit edit = {rules[i].kind, text_or(rules[i].family, "plain"),
                              g_strdup_printf("%.*s%s%s", from, line, replacement, line + to)};
            if (g_str_equal(edit.mutated, line))
                g_free(edit.mutated);
            else
                g_ptr_array_add(edits, g_memdup2(&edit, sizeof edit));
        }
    }
    return edits;
}
