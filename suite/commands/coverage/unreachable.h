/* The parts of the kernels that no call can run, each with its reason. docs/coverage.md describes
   the file. */
#pragma once

#include "sites.h"

typedef struct {
    char *name, *why;
    GStrv arms, sites; /* globs for a site's conditions, and for its id */
} unreachable;

/* An array of unreachable. */
GPtrArray *unreachable_read(const char *path, GError **error);

/* The first that lists the site, or NULL. */
const unreachable *unreachable_find(const GPtrArray *list, const site *which);
