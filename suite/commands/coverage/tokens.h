/* OpenCL C as tokens, with every arm of each #if in it. */
#pragma once

#include "support.h"

typedef enum {
    TOKEN_WORD,      /* a name or a number */
    TOKEN_OTHER,     /* an operator, a bracket or a literal in quotes */
    TOKEN_DIRECTIVE, /* a whole one, without its comment */
} token_kind;

typedef struct {
    token_kind kind;
    const char *start; /* in the text */
    size_t length;
    unsigned line;
} token;

/* An array of token, without comments. The text begins on the line `first_line`. */
GArray *tokens_of(const char *text, unsigned first_line);

/* Whether it is one of `choices`, which have spaces between them. */
bool token_is(const token *self, const char *choices);
