/* On a GPU several calls are under way at once, and a fault is still that of its own case. The GPU
   here is a stand-in: PoCL, which says that it is one. */
#include "trial.h"
#include "turn.h"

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

static void *wait_for_turn(void *had_it) {
    turn_take();
    g_atomic_int_set((int *)had_it, true);
    turn_give_up();
    return NULL;
}

/* As if the holder had died, the turn is never given up. */
TEST(a_turn_is_waited_for_but_not_for_ever) {
    int had_it = false;
    turn_take();
    gint64 start = g_get_monotonic_time();
    g_thread_join(g_thread_new("other", wait_for_turn, &had_it));
    assert_true(had_it);
    assert_true(g_get_monotonic_time() - start >= G_USEC_PER_SEC / 2);
    turn_give_up();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_results_pass_with_an_event_case_among_them),
        cmocka_unit_test(a_wrong_result_is_that_of_its_own_case),
        cmocka_unit_test(a_crash_is_that_of_its_own_case),
        cmocka_unit_test(a_crash_that_no_case_repeats_is_not_lost),
        cmocka_unit_test(a_turn_is_waited_for_but_not_for_ever)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
