/* What can run in a kernel file, and the probes that tell whether it did. The file is read as it
   is written, so the arms of an #if count whether or not a program has them. */
#pragma once

#include "support.h"

typedef enum {
    SITE_FUNCTION,
    SITE_STATEMENT, /* any but a declaration without a value; it lies on its first line */
    SITE_BRANCH,    /* two follow each other for each `if` and `?:`, the true one first */
} site_kind;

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

/* What the files of one tree share. */
typedef struct {
    size_t marks;          /* how many are taken */
    GStringChunk *strings; /* those of the sites; equal ones are the same pointer */
} site_pool;

site_pool site_pool_new(void);
void site_pool_clear(site_pool *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(site_pool, site_pool_clear)

/* Adds to `sites`, an array of site, and returns the text with probes, which the pool owns. */
const char *sites_find(const char *text, unsigned first_line, GArray *sites, site_pool *pool);
