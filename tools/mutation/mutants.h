/* Which mutants a run tries. */
#pragma once

#include "survey.h"

typedef struct {
    /* The unit's name and a checksum of its mutated text, so the same in every run. */
    char *id;
    const char *kind;
    const char *original; /* the unit's whole text */
    char *mutated;
    char *line_before, *line_after;
    guint line;      /* in the unit, counted from 1 */
    GPtrArray *uses; /* the unit_use in which the line is live, in the order to try them */
} mutant;

/* Every mutant of what survey_run found, shuffled by the seed. Each function and macro gives one in
   turn, so that small kernels count as much as GEMM in any start of the array. `families` has
   commas, and is NULL for all. */
GPtrArray *mutants_draw(GHashTable *surveyed, const char *families, guint32 seed);

/* The mutants that cannot change a result. docs/measurements.md has the file's format.
   The table goes from a mutant's id to the name of its reason. */
GHashTable *equivalents_read(const char *path, GError **error);
