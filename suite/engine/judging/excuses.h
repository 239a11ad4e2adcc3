/* Which listed defect a finding is: one whose condition the case meets, that has findings of its
   kind, and whose evidence holds. */
#pragma once

#include "device_run.h"

/* One outcome of one test. */
typedef struct {
    const device_run *run;
    const test *which;
    const blas_case *call; /* NULL for a scenario */
    const outcome *came;
    GPtrArray *covering; /* defect_tally: those whose condition the case meets */
    /* A bit for each prediction of those, and for each of their cures that touches the case. */
    uint32_t predictions, cures;
    /* What is wrong with the cured case; NULL if nothing is, or if it did not run. */
    char *uncured;
} excuses;

/* `concerning` is what device_run_concerning gives, or NULL. Where a finding needs it, the cured
   case runs in `job`, which must be idle. Without a job a cure is taken on trust, so such a caller
   must not go green by it. */
excuses excuses_weigh(const device_run *run, session *job, const GPtrArray *concerning,
                      const test *which, const blas_case *call, const outcome *came);
void excuses_clear(excuses *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(excuses, excuses_clear)

/* The defect that a finding is, or NULL. One that --fail-on names comes first, unless
   another predicts the same. */
const defect *excuses_for(const excuses *self, const finding *found);

/* Says why a finding is not the defect that it looks like; NULL if it looks like none. */
char *excuses_refusal(const excuses *self, const finding *found);

/* Adds the outcome to the tallies of the defects that it could have shown. */
void excuses_count(const excuses *self, device_run *run);
