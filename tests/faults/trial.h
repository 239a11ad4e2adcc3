/* Runs clblast-conform on a stand-in library, and reads its report. */
#pragma once

#include "harness.h"

typedef struct {
    const char *fault; /* or NULL for none */
    /* Globs for test ids, with commas between them. */
    const char *tests;
    const char *library; /* by default the stand-in that wraps the whole of CLBlast */
    const char *const *options;
    const char *variable; /* NAME=VALUE */
    bool standard;        /* the tests are not in the quick tier */
} trial;

/* The stand-ins wrap the C API, so unless `options` names other bindings, these are that and
   Java's. The report stays readable until the next run. */
finished *trial_run(trial asked);

/* An XPath expression's value on the latest report. */
const char *trial_value(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A property of one test, such as "verdict"; and all its text. */
const char *trial_property(const char *id, const char *name);
const char *trial_text(const char *id);

/* Fails unless each test of the report that could run has this JUnit element, with these words. */
void assert_all_red(const finished *run, const char *element, const char *words);

/* Fails unless the status is 0, and each test judged something. */
void assert_all_green(const finished *run);

/* Skips the calling test if the machine lacks it. */
void require_pocl(void);
void require_java(void);

/* The same; returns the NAME=VALUE that makes PoCL and Oclgrind the two platforms. */
char *require_oclgrind(void);

/* A fault, and how each of the `tests` must report it. */
typedef struct {
    const char *fault, *tests, *words;
    bool standard;
    bool dies; /* an error, not a failure */
    bool needs_pocl;
} planted;

/* One test for each fault, and one that all their tests are green without a fault. */
int trial_run_planted(const planted *faults, size_t count);
