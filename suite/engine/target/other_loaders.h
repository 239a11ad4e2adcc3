/* ICD loaders that a user's programs get in place of the one that the workers use. */
#pragma once

#include <glib.h>

/* Both are interned. */
typedef struct {
    const char *path;
    const char *users; /* "the programs of this conda environment" */
} other_loader;

/* An array of other_loader, of those that differ from the file `own`. `clblast` may be NULL. */
GArray *other_loaders_find(const char *own, const char *clblast);
