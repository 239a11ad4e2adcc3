/* Whether one failure of a test is new, gone or as it was. */
#pragma once

#include "change.h"
#include "suite_pair.h"

/* A test that ran in both suites. */
typedef struct {
    const suite_pair *suites;
    const test_result *before, *after;
} result_pair;

bool result_pair_has_same_cases(const result_pair *self);

/* For a failure of the later run: a regression, a new failure, newly covered, inconclusive or still
   failing. */
change_kind failure_arrival(const result_pair *results, const test_failure *failure);

/* In how many of its cases the baseline was tried and did not fail so; 0 if the cases differ. */
unsigned failure_new_cases(const result_pair *results, const test_failure *failure);

/* For a failure of the baseline: fixed, inconclusive or still failing. */
change_kind failure_departure(const result_pair *results, const test_failure *failure);
