/* What became of one test between two runs. */
#pragma once

#include "report.h"
#include "suite_pair.h"

/* The gravest first. */
typedef enum {
    CHANGE_REGRESSION,
    CHANGE_VANISHED,
    CHANGE_NOW_SKIPPED,  /* wholly or in part, or not reached before the run ended */
    CHANGE_NEW_FAILURE,  /* with no earlier result to compare with */
    CHANGE_LOOKS_SLOWER, /* between two runs of `bench`, which may have met other conditions */
    CHANGE_LESS_ACCURATE,
    CHANGE_NEWLY_COVERED, /* a known defect, in cases that the baseline never ran */
    CHANGE_STILL_FAILING,
    CHANGE_INCONCLUSIVE, /* a defect came or went, but chance or other cases may be why */
    CHANGE_FIXED,        /* the test may still have another failure */
    CHANGE_APPEARED,
    CHANGE_NONE,
    CHANGE_COUNT,
} change_kind;

/* One reason for a change. */
typedef struct {
    /* The same for changes with one cause; interned, and NULL if no cause is known. */
    const char *name;
    /* The failure that it is about, or NULL. Of a fix, it is the baseline's. */
    const test_failure *failure;
    /* The test with the text and the commands of this cause alone. It owns nothing. */
    test_result evidence;
} change_cause;

typedef struct {
    change_kind kind;
    const suite_result *suite;
    /* One of the two may be NULL. */
    const test_result *before, *after;
    /* change_cause: at least one, one for each known defect, and at most one for all else. */
    GArray *causes;
    const char *cause; /* the name of the first */
    /* Of a regression on the same cases: how many show the first cause and did not before. */
    unsigned new_cases;
} change;

/* It starts without causes. */
change *change_new(const suite_result *suite, const test_result *before, const test_result *after);
void change_free(change *self);

/* Adds a failure of `test`, which is one of the change's two, unless its cause is there already. */
void change_add_failure(change *self, const test_result *test, const test_failure *failure);

/* Adds a cause that is no failure. `name` may be NULL. */
void change_add_reason(change *self, const char *name);

static inline bool change_is_red(change_kind kind) {
    return kind <= CHANGE_NEW_FAILURE;
}

static inline const test_result *change_test(const change *self) {
    return self->after ? self->after : self->before;
}

/* Which change two results of one test amount to, by the rules of docs/reports.md. One of the two
 * may be NULL. */
change *change_between(const suite_pair *suites, const test_result *before,
                       const test_result *after);
