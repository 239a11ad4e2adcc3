/* Which lines and branches of CLBlast's kernels some processes run. */
#pragma once

#include "report.h"
#include "tally.h"

typedef struct {
    kernel_tree *tree;
    GPtrArray *unreachables;
    const char *folder; /* as in probe_folder.h */
} coverage;

/* Reads the tree, and makes the folder. */
coverage *coverage_open(const char *root, GError **error);
void coverage_free(coverage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(coverage, coverage_free)

/* Once the processes have ended: returns the tracefile, and gives the suite PROPERTY_COVERAGE and
   its details. It fails if anything ran that should have been counted and was not. */
char *coverage_conclude(const coverage *self, suite_result *suite, GError **error);
