#include "run.h"

#include "excuses.h"
#include "findings.h"
#include "interrupt.h"
#include "wording.h"

/* Runs some tests' cases again in a worker of their own, and returns how that exits. */
static outcome *exit_after(const device_run *run, const GPtrArray *tests, guint first, guint end) {
    g_autoptr(session) job = session_new(run->tested, &run->settings);
    for (guint i = first; i < end; i++) {
        const test *each = tests->pdata[i];
        g_autoptr(GArray) cases = device_run_cases(run, each);
        for (guint j = 0; j < cases->len; j++) {
            g_autoptr(outcome) ignored =
                session_run_case(job, each->binding, &g_array_index(cases, blas_case, j));
            if (!ignored || ignored->skips_test)
                break;
        }
    }
    outcome *result = outcome_new();
    session_retire(job, result);
    return result;
}

static void blame(const suite_run *current, const test *which, const outcome *death) {
    guint position = 0;
    g_ptr_array_find((GPtrArray *)current->request->tests, which, &position);
    test_result *result = current->suite->results->pdata[position];
    g_autoptr(outcome) of_baseline =
        current->baseline
            ? exit_after(current->baseline, current->request->tests, position, position + 1)
            : NULL;
    test blamed = *which;
    blamed.strict = of_baseline && !of_baseline->findings->len;
    findings_take_all((finding_place){current->run, &blamed}, death, result);
    text_keep_first(&result->cause, "a crash or hang at exit");
}

/* An intermittent defect that would excuse each of the tests needs no search for the one that
   caused it. Which of them came last is chance, so it goes into a result only if --fail-on names
   it. */
static bool is_known(const suite_run *current, const bad_exit *which) {
    const defect *known = NULL;
    FOR_EACH_IN (const test, each, which->tests) {
        g_auto(excuses) listed = excuses_weigh(current->run, NULL, NULL, each, NULL, which->death);
        if (!(known = excuses_for(&listed, which->death->findings->pdata[0])))
            return false;
    }
    if (!known || !known->intermittent)
        return false;
    const test *last = which->tests->pdata[which->tests->len - 1];
    g_autoptr(test_result) unreported = result_new(last->id);
    if (target_fails_on(current->run->tested, known))
        blame(current, last, which->death);
    else
        findings_take_all((finding_place){current->run, last}, which->death, unreported);
    return true;
}

/* First the batches, then the tests in those. */
static void search(const suite_run *current, const bad_exit *which) {
    const GPtrArray *suspects = which->tests;
    bool found = false;
    for (guint first = 0, end = 0; first < suspects->len && !interrupt_requested(); first = end) {
        end = plan_end_of_batch(suspects, first);
        g_autoptr(outcome) of_batch = exit_after(current->run, suspects, first, end);
        for (guint i = first; of_batch->findings->len && i < end; i++) {
            g_autoptr(outcome) of_test = exit_after(current->run, suspects, i, i + 1);
            if (of_test->findings->len)
                blame(current, suspects->pdata[i], of_test);
            found |= of_test->findings->len > 0;
        }
    }
    const finding *death = which->death->findings->pdata[0];
    g_autoptr(outcome) unexplained = outcome_new();
    outcome_fail(unexplained, death->kind, death->subject,
                 "%s\nThis was the last of its tests; none of them does that alone.", death->text);
    if (!found)
        blame(current, suspects->pdata[suspects->len - 1], unexplained);
}

void bad_exits_blame(const suite_run *current, const GPtrArray *exits) {
    FOR_EACH_IN (const bad_exit, each, exits)
        if (!is_known(current, each))
            search(current, each);
}
