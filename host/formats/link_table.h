/* What a shared library of this system exports and imports, read from its file without running it.
 */
#pragma once

#include "support.h"

typedef struct {
    GHashTable *exports; /* a set of names */
    /* Each imported name, with the offset of the slot that the loader fills for it, or 0. */
    GHashTable *imports;
} link_table;

/* Whether a regular file begins as programs and shared libraries do. */
bool link_table_has_magic(const char *path);

link_table *link_table_read(const char *path, GError **error);

static inline link_table *link_table_new(void) {
    link_table *self = g_new(link_table, 1);
    self->exports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->imports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

static inline void link_table_free(link_table *self) {
    g_hash_table_unref(self->exports);
    g_hash_table_unref(self->imports);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(link_table, link_table_free)
