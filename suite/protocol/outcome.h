/* What came of one case or scenario, before any known defect is considered. */
#pragma once

#include "channel.h"

#include <stdint.h>

typedef enum {
    FAILURE_VALUE,     /* a finite result is wrong; the subject is the operand */
    FAILURE_NAN,       /* a result is NaN or infinite; likewise */
    FAILURE_OVERWRITE, /* something was written that must not be; likewise */
    FAILURE_OVERREAD,  /* memory outside a buffer was read; likewise */
    FAILURE_STATUS,    /* the wrong status; the subject is its number */
    FAILURE_ACCEPTED,  /* an invalid call succeeded */
    FAILURE_EXCEPTION, /* the wrong thing was thrown, or a language's checker objected */
    FAILURE_EVENT,
    FAILURE_LEAK,
    FAILURE_CACHE,
    FAILURE_MISMATCH, /* two declarations disagree; the subject is the name */
    FAILURE_OUTPUT,   /* the library printed; the subject is the stream and the first words */
    FAILURE_DRIVER,   /* one of our own OpenCL calls failed, or the driver reported a fault */
    FAILURE_CRASH,
    FAILURE_TIMEOUT,
    FAILURE_KIND_COUNT,
} failure_kind;

/* "value", "nan" and so on, ending in NULL. */
extern const char *const failure_words[];

/* How a finding stands to some predictions together, which have a bit each: see evidence.h. */
typedef struct {
    uint32_t predictions;
    bool holds;
    char *contrary; /* what is wrong even by them, or NULL */
} explanation;

typedef struct {
    failure_kind kind;
    char *subject;
    char *text;
    /* One explanation for each combination of the predictions that touch the call. NULL for a
       finding about which no prediction can say anything. */
    GArray *explanations;
} finding;

void finding_begin_explanations(finding *self);

/* A checker in the worker's process, such as a simulator, only prints what it finds. Output that
   has the `sign` becomes a finding. A list ends in a row without a sign. */
typedef struct {
    const char *sign;
    failure_kind kind;
    const char *subject, *meaning;
} complaint;

typedef struct outcome {
    GPtrArray *findings; /* finding */
    /* Its findings are what the library printed; or NULL. They leave the call's result right, so
       they stay apart until outcome_admit_printed. */
    struct outcome *printed;
    /* Why nothing was judged, or NULL; and whether that holds for the test's other cases too. */
    char *skipped;
    bool skips_test;
    /* Something that the reader should know, or NULL. */
    char *note;
    /* The kernels that ran, with commas between them, and the "NAME=1 NAME=2" they were built with.
     */
    char *kernels, *parameters;
    /* The kernels of the programs that it built, likewise. */
    char *built;
    /* A bit for each prediction by which the call goes wrong. */
    uint32_t foreseen;
    /* A read outside a buffer would have been seen. */
    bool fenced;
    unsigned calls;
    double error_fraction;
    /* Spent on data, references and judging. */
    gint64 oracle_microseconds;
    /* The figures that a request of `bench` asks for, or NULL. */
    json_t *measured;
    /* The library answered that it does not implement the routine. */
    bool unimplemented;
    /* The worker is in no state for another case. */
    bool spoiled;
} outcome;

outcome *outcome_new(void);
void outcome_free(outcome *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outcome, outcome_free)

void outcome_fail(outcome *self, failure_kind kind, const char *subject, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void outcome_skip(outcome *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void outcome_note(outcome *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a step's outcome to a scenario's, with `label` before each finding's text. */
void outcome_absorb(outcome *self, const outcome *step, const char *label);

void outcome_admit_printed(outcome *self);

/* It was judged and found right, and the worker can go on. */
bool outcome_is_plain(const outcome *self);

/* One of `measured`, or 0. */
double outcome_figure(const outcome *self, const char *name);

json_t *outcome_to_json(const outcome *self);
outcome *outcome_from_json(const json_t *message);
