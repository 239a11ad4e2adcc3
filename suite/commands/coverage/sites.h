/* What can run in a kernel file, and the probes that tell whether it did. The file is read as it
   is written, so the arms of an #if count whether or not a program has them. */
#pragma once

#include "support.h"

typedef enum {
    SITE_FUNCTION,
    SITE_STATEMENT, /* any but a declaration without a value; it lies on its first line */
    SITE_BRANCH,    /* two follow each other for each `if` and `?:`, the true one first */
} site_kind;

/* Its strings are interned. */
typedef struct {
    site_kind kind;
    unsigned line;
    size_t mark; /* statements that always run together share one */
    const char *function;
    /* Such as "Xaxpy-3fa9c1.4": the function, a checksum of its tokens, and a count within it. */
    const char *id;
    /* The conditions of the #if arms around it, each followed by a newline. That of an #else is
       "else " and the condition before it. */
    const char *arms;
} site;

/* Adds to `sites`, an array of site, and returns the text with probes. `marks` is the number of
   marks that are taken, and grows. */
char *sites_find(const char *text, unsigned first_line, GArray *sites, size_t *marks);
