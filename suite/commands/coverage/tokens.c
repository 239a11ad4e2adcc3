#include "tokens.h"

#include <string.h>

/* The groups are a comment, a directive and a word. Of the longer operators, only those that matter
   for finding an assignment stay whole. */
static const char pattern[] = "(//[^\\n]*|/\\*[\\s\\S]*?\\*/)"
                              "|(#(?:\\\\\\n|(?!//)[^\\n])*)"
                              "|(\\w+)"
                              "|\"(?:\\\\.|[^\"\\\\\\n])*\"|'(?:\\\\.|[^'\\\\\\n])*'"
                              "|<<=|>>=|\\+\\+|--|[-+*/%&|^<>=!]=|\\S";
enum { COMMENT = 1, DIRECTIVE, WORD };

static bool took_part(const GMatchInfo *match, int group) {
    int start = -1;
    return g_match_info_fetch_pos(match, group, &start, NULL) && start >= 0;
}

GArray *tokens_of(const char *text, unsigned first_line) {
    GArray *tokens = g_array_new(true, false, sizeof(token));
    const GRegex *any = ONCE(g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    token next = {.start = text, .line = first_line};
    for (g_regex_match(any, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        for (; next.start < text + start; next.start++)
            next.line += *next.start == '\n';
        next.length = (size_t)(end - start);
        next.kind = took_part(match, DIRECTIVE) ? TOKEN_DIRECTIVE
                    : took_part(match, WORD)    ? TOKEN_WORD
                                                : TOKEN_OTHER;
        if (!took_part(match, COMMENT))
            g_array_append_val(tokens, next);
    }
    return tokens;
}

bool token_is(const token *self, const char *choices) {
    for (size_t length = 0; *choices; choices += length + (choices[length] == ' ')) {
        length = strcspn(choices, " ");
        if (length == self->length && memcmp(choices, self->start, length) == 0)
            return true;
    }
    return false;
}
