/* Which of the plan's cases run which lines of which kernels. */
#pragma once

#include "kernel_text.h"
#include "test_run.h"

typedef struct {
    const test *test;
    blas_case call;
} planned_case;

/* The cases that run one unit in one program. */
typedef struct {
    const kernel_unit *unit;
    const char *program; /* its hash; interned */
    GPtrArray *cases;    /* planned_case */
} unit_use;

/* A table from each unit's interned text to an array of its unit_use. It lasts for the process. */
GHashTable *survey_run(device_run *run, const GPtrArray *tests, GError **error);

/* "LD_PRELOAD=" and the mutator's path; interned. */
const char *survey_preload(void);
