/* On a GPU several calls are under way at once, and a fault is still that of its own case. The GPU
   here is a stand-in: PoCL, which says that it is one. */
#include "trial.h"

#define ID "numeric.direct.saxpy.cases"

/* Of 40 cases, the 12th and the 31st have `odd`. */
static finished *run_on_gpu(const char *fault, const char *odd) {
    require_pocl();
    g_autoptr(GString) cases = g_string_new(NULL);
    for (int n = 1; n <= 40; n++)
        g_string_append_printf(cases, "saxpy n=%d %s\n", n, n == 12 || n == 31 ? odd : "alpha=2");
    g_autofree char *variable = g_strconcat("FAULT=", fault, NULL);
    return harness_conform(
        WORDS("LD_PRELOAD=" DISGUISE_LIBRARY, "DISGUISE=Vendor|Stand-in GPU", variable),
        WORDS("run", "--device", "Stand-in GPU", "--binding", "direct", "--fast-compile",
              "--clblast", STAND_IN, "--junit", "report.xml", "--cases",
              harness_write("cases.txt", cases->str)));
}

TEST(right_results_pass_with_an_event_case_among_them) {
    g_autoptr(finished) run = run_on_gpu("", "event=held");
    assert_status(run, 0);
    assert_contains(run->out, "(GPU, ");
    assert_contains(run->out, "(40 calls judged)");
}

TEST(a_wrong_result_is_that_of_its_own_case) {
    g_autoptr(finished) run = run_on_gpu("at_offsets", "x_offset=3");
    assert_status(run, 1);
    assert_contains(trial_text(ID), "replay 'saxpy n=12 ");
    assert_contains(trial_text(ID), "2 of 40 cases fail, among them:\n  saxpy n=31 ");
}

TEST(a_crash_is_that_of_its_own_case) {
    g_autoptr(finished) run = run_on_gpu("crash", "alpha=-1");
    assert_status(run, 1);
    assert_contains(trial_text(ID), "replay 'saxpy n=12 alpha=-1'");
    assert_contains(trial_text(ID), "2 of 40 cases fail, among them:\n  saxpy n=31 alpha=-1\n");
    assert_lacks(trial_text(ID), "under way");
}

/* The worker is sent 1, 2, 4 and then 8 cases, so the 8th is the oldest that is under way. */
TEST(a_crash_that_no_case_repeats_is_not_lost) {
    g_autoptr(finished) run = run_on_gpu("crash_once", "alpha=-1");
    assert_status(run, 1);
    assert_contains(trial_text(ID), "replay 'saxpy n=8 alpha=2'");
    assert_contains(trial_text(ID), "Later calls of this test were under way too");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_results_pass_with_an_event_case_among_them),
        cmocka_unit_test(a_wrong_result_is_that_of_its_own_case),
        cmocka_unit_test(a_crash_is_that_of_its_own_case),
        cmocka_unit_test(a_crash_that_no_case_repeats_is_not_lost)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
