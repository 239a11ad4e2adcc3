#include "exploring.h"

#include "case_file.h"
#include "explorer.h"
#include "test_run.h"

/* With less, a test would do little but compile. A short run leaves out functions instead. */
#define LEAST_SHARE_SECONDS 3.0

typedef struct {
    gint64 end;
    gint waiting; /* tests that have not begun */
} schedule;

typedef struct {
    case_source base;
    session *job;
    explorer *cases;
    gint64 end;
    bool begun;
    bool damaged;       /* a kernel has written where it must not */
    const char *tuning; /* of the latest cases */
} exploration;

static void begin(suite_run *self) {
    double seconds = self->request->chosen->explore;
    self->state = NEW(schedule, g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC),
                      (gint)self->request->tests->len);
}

static void end(const suite_run *self, G_GNUC_UNUSED bool whole) {
    g_free(self->state);
}

/* Overrides cannot be undone, and programs take memory. How a damaged worker exits says nothing. */
static void replace_worker(exploration *self) {
    if (self->damaged)
        session_discard(self->job);
    else
        session_retire(self->job, NULL);
    self->damaged = false;
}

static GArray *next(case_source *source) {
    exploration *self = (exploration *)source;
    if (self->begun && g_get_monotonic_time() >= self->end)
        return NULL;
    GArray *cases = explorer_next(self->cases);
    const char *tuning = g_array_index(cases, blas_case, 0).tuning;
    if (self->tuning && tuning != self->tuning)
        replace_worker(self);
    self->tuning = tuning;
    self->begun = true;
    return cases;
}

static bool learn(case_source *source, const blas_case *call, outcome *came) {
    exploration *self = (exploration *)source;
    bool unfit = came->skips_test && call->tuning;
    FOR_EACH_IN (const finding, each, came->findings) {
        unfit |= each->kind >= FAILURE_CRASH && call->tuning;
        self->damaged |= each->kind == FAILURE_OVERWRITE;
    }
    if (unfit) {
        explorer_end_epoch(self->cases);
        came->skips_test = false;
    } else if (outcome_is_plain(came) && came->kernels) {
        explorer_learn(self->cases, call, came->kernels);
    }
    return !unfit;
}

static void take(const suite_run *self, session *job, guint position) {
    const run_request *request = self->request;
    const test *which = request->tests->pdata[position];
    test_result *result = self->suite->results->pdata[position];
    schedule *plan = self->state;
    gint64 now = g_get_monotonic_time(), left = plan->end - now;
    double share = (double)left * request->tested->jobs / g_atomic_int_add(&plan->waiting, -1);
    if (left <= 0 && !request->chosen->routines) {
        result_settle(result, VERDICT_SKIPPED, "the time of --explore ran out before its turn");
        return;
    }
    if (!request->chosen->routines)
        share = MAX(share, LEAST_SHARE_SECONDS * G_USEC_PER_SEC);
    g_autoptr(explorer) cases =
        explorer_new(which->function, request->chosen->tier, request->chosen->seed,
                     self->run->parameters, binding_is_on_host(which->binding));
    exploration source = {{next, learn}, job, cases, now + MIN(left, (gint64)share)};
    test_run_from(self->run, job, which, &source.base, result);
    if (source.tuning)
        replace_worker(&source);
}

const measurement measurement_exploring = {
    .plan = plan_tests, .take = take, .begin = begin, .end = end};

static const char *first_red_case(const test_result *result) {
    FOR_EACH_IN (const test_failure, each, result->failures)
        if (!each->defect)
            return each->first_case;
    return result->failures->len ? ((test_failure *)result->failures->pdata[0])->first_case : NULL;
}

/* One test of a cause has the smallest case, unless the failure could not be repeated. */
char *exploring_record(const report *results) {
    GString *text = g_string_new(CASE_FILE_MARK "--explore that went wrong, one for each cause.\n");
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int shrunk = 1; shrunk >= 0; shrunk--)
        FOR_EACH_IN (const suite_result, suite, results->suites)
            FOR_EACH_IN (const test_result, each, suite->results) {
                const char *call = shrunk ? each->smallest : first_red_case(each);
                if (verdict_is_red(each->verdict) && call && each->cause &&
                    (g_hash_table_add(causes, each->cause) || shrunk))
                    g_string_append_printf(text, "\n# %s\n%s\n", each->cause, call);
            }
    if (g_hash_table_size(causes) == 0)
        g_string_append(text, "# Nothing failed.\n");
    return g_string_free(text, false);
}
