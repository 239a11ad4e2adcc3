/* The cases of a test for which two libraries give the driver the same work. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *digest; /* of all the test's cases */
    guint count;
    GByteArray *is_same; /* for each of them */
} same_cases;

/* NULL unless `table` has an entry for the test. Either may be NULL. */
static inline const same_cases *same_cases_of(GHashTable *table, const void *which) {
    return table ? g_hash_table_lookup(table, which) : NULL;
}

static inline bool same_cases_are_all(const same_cases *self) {
    return self && self->count == self->is_same->len;
}
