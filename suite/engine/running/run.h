/* The engine: the one loop that runs tests, for every command. */
#pragma once

#include "device_run.h"
#include "picks.h"

typedef struct run_request run_request;

/* The tests of one suite while they run. */
typedef struct {
    const run_request *request;
    device_run *run;
    suite_result *suite;      /* its results follow the request's tests */
    worker_settings settings; /* of the jobs' workers */
    /* With JOB_FOR_EACH_SUITE: that job until it starts, whose worker has been asked for the
       parameters; and the tests with a case to run, whose parameters alone are known. */
    session *only_job;
    const GPtrArray *due;
    void *state;                /* the measurement's own */
    const device_run *baseline; /* if the measurement runs one by turns */
} suite_run;

/* How the tests of a suite are shared out. */
typedef enum {
    JOBS_SHARE_A_SUITE, /* by batches */
    JOB_FOR_EACH_SUITE,
    ONE_JOB,
} job_sharing;

/* What a command does with its tests. Members after `take` may be 0. */
typedef struct {
    const char *command; /* its value of PROPERTY_COMMAND, or NULL */
    plan_maker *plan;
    /* Settles the test at that position, or leaves it as not run for a further round. */
    void (*take)(const suite_run *self, session *job, guint position);
    job_sharing sharing;
    unsigned further_rounds; /* each has new workers */
    bool dry;                /* see worker_settings */
    bool tries_remedies;     /* of the defects that show */
    void (*begin)(suite_run *self);
    void (*begin_round)(const suite_run *self);
    /* `whole` is false if the run was cut short, or a worker did not exit well. */
    void (*end)(const suite_run *self, bool whole);
} measurement;

/* Judging the cases of each test; and that for all the devices of a database, with an outcome_store
 * as the request's context; and for all the kernel sets of a host library, which share nothing. */
extern const measurement measurement_judging, measurement_sweep, measurement_kernel_sets;

/* Members after `tests` may be 0. */
struct run_request {
    const measurement *how;
    const target *tested;
    const selection *chosen;
    const GPtrArray *tests;
    /* The suites, each with its part of `tests`. Without it, every device gets them all. */
    const picks *picked;
    const GPtrArray *same; /* for each suite, device_run.same */
    bool fast_compile;
    /* property: what the command line adds to the description of each suite. */
    const GPtrArray *properties;
    const char *workaround; /* that command for the same target, without its device; or NULL */
    void *context;          /* the measurement's own */
    FILE *out;              /* gets headings and progress */
    bool verbose;
    bool notes_listed_output; /* see device_run.h */
    bool until_shown;         /* it ends at the first test that shows a defect of --fail-on */
    bool is_baseline;         /* it has no heading, and its red tests are not named */
};

/* A suite for each device, with the environment described and every test marked as not run. */
report *run_prepare(const run_request *request);

/* Runs the tests into that report. After an interrupt the rest stay as not run. It fails if the
   driver cannot write its kernel cache, since no result then says anything about CLBlast. */
bool run_execute(const run_request *request, report *results, GError **error);

/* One more test on a device, as one that is no part of a plan. */
void run_alone(device_run *run, const test *which, test_result *result);

/* Calls `job` in that many threads, this one among them, and waits for all. */
void run_in_threads(unsigned count, GThreadFunc job, void *context);

/* The plan before it was cut into shards. */
GPtrArray *run_whole_plan(const run_request *request);

/* The request as one of its suites sees it, and where that runs. */
typedef struct {
    run_request request;
    const device *where;
    const emulated_device *as; /* or NULL */
} run_part;
run_part run_part_at(const run_request *request, guint suite);

/* With --as-device there is one real device, and a suite for each emulated one. */
const emulated_device *run_emulated_at(const target *tested, guint suite);
const device *run_device_at(const target *tested, guint suite);

/* Finds the tests after which a worker crashes or hangs as it exits. `exits` is an array of
 * bad_exit. Each goes into the result of at least one of its tests. */
void bad_exits_blame(const suite_run *current, const GPtrArray *exits);
