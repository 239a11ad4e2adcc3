/* The results of a run. docs/reports.md lists the properties and how JUnit holds them. */
#pragma once

#include "call_record.h"
#include "defect_record.h"
#include "speed_record.h"

typedef enum {
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_ERROR, /* a crash or a time-out */
    VERDICT_KNOWN_DEFECT,
    VERDICT_SKIPPED,
    VERDICT_NOT_RUN, /* the run ended first */
    VERDICT_COUNT,
} verdict;

/* "passed", "known_defect" and so on, ending in NULL. */
extern const char *const verdict_words[];

/* The kind of a failure that is not known, beyond that it let the call end. It has no subject and
 * no cases. */
#define FAILURE_UNKNOWN "unknown"

/* The kind that leaves a result right, and only prints something. */
#define FAILURE_PRINTING "output"

/* What all bindings share. */
#define LAYER_LIBRARY "library"

/* The application that `watch` ran. */
#define LAYER_PROGRAM "program"
#define PROPERTY_PROGRAM "program"
/* The kernels in the programs that were built which the tests should launch, with commas. A merged
   report has one for each shard. */
#define PROPERTY_BUILT_KERNELS "built_kernels"
/* The names of the kinds of data and of scalar, with commas; and for each function and kernel,
   "FUNCTION KERNEL MET POSSIBLE": two sets of those kinds in hexadecimal, the first in bit 0. */
#define PROPERTY_KERNEL_KINDS "kernel_kinds"
#define PROPERTY_KERNEL_MET "kernel_met"
/* The kinds of failure that the program which wrote the report could not see, with commas. */
#define PROPERTY_UNSEEN_KINDS "unseen_kinds"

/* The cases of one test that went wrong in one way. Every string is owned. */
typedef struct {
    char *kind, *subject; /* as in the table of docs/known-defects.md, such as "value" and "y" */
    char *defect;         /* the id of the known defect that this is, or NULL */
    GArray *cases;        /* guint: their positions in the test, ascending; 0 for a scenario */
    /* Of the first of them: its case text (NULL for a scenario), the command that repeats it, and
       what was found. */
    char *first_case, *replay, *text;
} test_failure;

/* Every string is owned, and all but `id` may be NULL. */
typedef struct {
    char *id;
    verdict verdict;
    double seconds;
    unsigned cases;
    /* The largest rounding error seen, as a fraction of its bound. */
    double error_fraction;
    /* What is wrong, why it was skipped, or a remark. */
    char *text;
    /* The command that repeats the first failure. */
    char *replay;
    /* The ids of the known defects that showed, with commas between them. */
    char *defects;
    /* One line that is the same for failures with one cause. */
    char *cause;
    /* Where an unexpected failure lies: the name of a binding, or LAYER_LIBRARY. */
    char *layer;
    /* The smallest case that fails in the same way, if one was sought, and its command. */
    char *smallest, *smallest_replay;
    /* The same for two runs of the test exactly if they were given the same cases. NULL if the test
     * did not run. */
    char *digest;
    /* The kernels that its calls launched, sorted, with commas. */
    char *kernels;
    /* How many of its cases did not run, since the baseline of --changed does the same in them. */
    unsigned same;
    /* How many of its cases were tried; a test that crashes again and again ends early. */
    unsigned reached;
    GPtrArray *failures; /* test_failure, in order of appearance */
    /* It passed because the library answers that it does not implement the routine. */
    bool unimplemented;
    /* It was skipped because the tier runs it only on devices that a listed defect concerns. */
    bool spared;
    /* Its calls are the user's own, so no baseline excuses them. */
    bool own_calls;
    speed_record *speed;  /* for a test of `bench` that was timed */
    call_record *watched; /* for a shape of call that `watch` saw */
} test_result;

typedef struct {
    char *name, *value;
} property;

property *property_new(const char *name, const char *value);
void property_free(property *self);

/* The tests of one device. */
typedef struct {
    char *name;
    GPtrArray *properties; /* property, in order; a name may repeat */
    GPtrArray *results;    /* test_result */
    GPtrArray *defects;    /* defect_record: each listed defect of this library on this device */
} suite_result;

typedef struct {
    GPtrArray *suites; /* suite_result */
} report;

typedef struct {
    unsigned of[VERDICT_COUNT];
    unsigned tests, cases, same;
    double seconds;
} report_counts;

report *report_new(void);
void report_free(report *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(report, report_free)

suite_result *report_add_suite(report *self, const char *name);

/* A result starts as VERDICT_NOT_RUN. */
test_result *result_new(const char *id);
void result_free(test_result *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(test_result, result_free)
test_result *suite_add_result(suite_result *self, const char *id);

/* The failure with that kind, subject and defect, which is added without cases if it is new. */
test_failure *result_failure(test_result *self, const char *kind, const char *subject,
                             const char *defect);

/* One thing that was found wrong. It owns nothing, and members after `text` may be 0. */
typedef struct {
    const char *kind, *subject, *text;
    const char *defect; /* the id of the known defect that it is */
    bool excused;       /* by that defect */
    guint position;     /* of its case in the test */
    const char *call, *replay, *cause;
} result_finding;

/* The one way in which a test goes wrong. The gravest finding sets the verdict, and the first of
   those gives the test its text, command and cause. */
void result_take(test_result *self, result_finding found);

/* Gives the result this verdict and text, unless something was found wrong. */
void result_settle(test_result *self, verdict which, const char *text);

/* A crash or a time-out, after which nothing of the call is judged. */
bool failure_ends_the_call(const test_failure *self);

/* The record starts with nothing but its id. */
defect_record *suite_add_defect(suite_result *self, const char *id);

/* The record with that id, or NULL. */
const defect_record *suite_defect(const suite_result *self, const char *id);

/* A NULL value adds nothing. */
void suite_add_property(suite_result *self, const char *name, const char *value);

/* Nor does a pair that is there already. */
void suite_add_once(suite_result *self, const char *name, const char *value);

/* The first value of that name, or NULL. */
const char *suite_property(const suite_result *self, const char *name);

const char *suite_property_or(const suite_result *self, const char *name, const char *otherwise);

/* The property that marks the output of `compare`, which is no report of a run. */
#define PROPERTY_COMPARED_WITH "compared_with"

/* Whose kernel parameters the library picks for the device: "tuned" if its database has an entry
   for the device, else "defaults". Absent if the library did not show them. */
#define PROPERTY_PARAMETERS "parameters"

/* One for each thing that was asked for by name and did not run, as a sentence. Unless a test is
   red, the exit status is then 2. */
#define PROPERTY_UNMET "unmet"

/* What was named, and has no test because of the other options, as a list. That is no fault. */
#define PROPERTY_LEFT_OUT "left_out"

/* "yes" if a signal ended the run, be it only while its workers exited. */
#define PROPERTY_INTERRUPTED "interrupted"

/* In a shard, for a request that other shards have tests for too: this and its name. The value is
   REQUEST_MET, or the sentence that PROPERTY_UNMET gets if no shard has met it. */
#define PROPERTY_REQUEST "request "
#define REQUEST_MET "met"

/* Of `watch`: one for each way in which calls may have gone unseen, as a phrase. */
#define PROPERTY_UNSEEN "unseen"

/* "yes" if the report quotes the data of the user's program, and so is for its owner alone. */
#define PROPERTY_SHOWS_DATA "shows_data"

/* "yes" if the user chose the routines, by name or by a file. */
#define PROPERTY_NARROWED "narrowed"

/* Commands for the same target: one that tests more, and `defects`. */
#define PROPERTY_NEXT_COMMAND "next_command"
#define PROPERTY_DEFECTS_COMMAND "defects_command"

/* The command for this device, if other kernel parameters cure a defect that showed on it. */
#define PROPERTY_WORKAROUND_COMMAND "workaround_command"

/* One for each of the user's tuner files that makes a routine wrong, as a sentence that names the
   routines. Their tests are red, and the exit status is 1 in a comparison too. */
#define PROPERTY_HARMFUL_TUNING "harmful_tuning"

/* One for each device and defect that --tuning-since finds newly brought together, as a sentence.
   The exit status is then 1. */
#define PROPERTY_NEWLY_EXPOSED "newly_exposed"

/* With --as-device: the title of the emulated device; "yes" if the run was of all devices; the
   source tree whose database was used, if any; a sentence on what was emulated; and one for each
   thing that was not, beyond that. */
#define PROPERTY_AS_DEVICE "as_device"
#define PROPERTY_ALL_DEVICES "all_devices"
#define PROPERTY_DATABASE "database"
#define PROPERTY_EMULATION "emulation"
#define PROPERTY_NOT_EMULATED "not_emulated"

/* The ids that --fail-on names, with commas between them. Their tests are red, and the exit status
   is 1 in a comparison too. */
#define PROPERTY_FAIL_ON "fail_on"

/* Those of them that --defect asks about. */
#define PROPERTY_ASKED_DEFECTS "asked_defects"

/* The report whose red tests --failed repeats. */
#define PROPERTY_REPEATS "repeats"

/* A sentence, present if an application with these jars would call another CLBlast than the one
   that was tested. */
#define PROPERTY_JAR_CLBLAST "jar_clblast"

/* A sentence for each ICD loader that the user's programs get in place of the one that was used. */
#define PROPERTY_OTHER_LOADER "other_loader"

/* A sentence for each variable that the tests override, and that the user's programs would obey. */
#define PROPERTY_ENVIRONMENT "environment"

/* With --coverage, in the first suite: a sentence on how much of the kernels ran, and one property
   for each line of the list of what did not. */
#define PROPERTY_COVERAGE "coverage"
#define PROPERTY_COVERAGE_DETAIL "coverage_detail"

/* "bench", "watch" or "workaround". A report of `run` has none. */
#define PROPERTY_COMMAND "command"
#define COMMAND_BENCH "bench"
#define COMMAND_WATCH "watch"
#define COMMAND_WORKAROUND "workaround"

/* Of `bench`: the library that it compares with, its checksum, and the percentage by which a call
   may be slower; "yes" if the candidate had the user's tuning; and for a device with default
   parameters, the programs that tune the kernels that ran. */
#define PROPERTY_BASELINE "baseline"
#define PROPERTY_BASELINE_DIGEST "baseline_digest"
#define PROPERTY_THRESHOLD "threshold"
#define PROPERTY_TUNING "tuning"
#define PROPERTY_TUNERS "tuners"

/* Checksums of the library's file, of the lists of known defects, and of the
   ids of all selected tests before they were cut into shards. */
#define PROPERTY_CLBLAST_DIGEST "clblast_digest"
#define PROPERTY_DEFECTS_DIGEST "known_defects_digest"
#define PROPERTY_PLAN_DIGEST "plan_digest"

void suite_sort_results(suite_result *self);

void report_count(report_counts *total, const test_result *result);
report_counts suite_tally(const suite_result *self);
report_counts report_tally(const report *self);

static inline bool verdict_is_red(verdict which) {
    return which == VERDICT_FAILED || which == VERDICT_ERROR || which == VERDICT_NOT_RUN;
}

/* Whether the library did wrong, be that known or not. */
static inline bool result_is_wrong(const test_result *self) {
    return self->verdict == VERDICT_FAILED || self->verdict == VERDICT_ERROR ||
           self->verdict == VERDICT_KNOWN_DEFECT;
}

/* The same, except where all that it did wrong is to print in a listed way. */
bool result_is_spoilt(const test_result *self);

/* `self` may be NULL. */
static inline bool result_ran(const test_result *self) {
    return self && (self->verdict == VERDICT_PASSED || result_is_wrong(self));
}

/* The first failure that is this defect, or that is none if `id` is NULL. */
const test_failure *result_failure_of(const test_result *self, const char *id);
bool result_shows_defect(const test_result *self, const char *id);

/* Whether the test is red because of a defect that --fail-on names. */
bool result_fails_on_request(const test_result *self, const suite_result *suite);

/* The replay command, for the smallest case if there is one; NULL if there is no command. */
char *result_smallest_replay(const test_result *self);

/* The first value of that name in any suite, or NULL. */
const char *report_property(const report *self, const char *name);

/* Whether --defect or --failed chose its tests, which then differ between its suites. */
bool report_is_picked(const report *self);

/* Whether that command made it. */
bool report_is_of(const report *self, const char *command);

/* Valid UTF-8 without the characters that XML 1.0 forbids or that steer a terminal. */
char *report_printable(const char *text);
