/* A crash, a hang or a crash at exit is an error of the test that caused it, and of no other. */
#include "trial.h"

static void assert_error_of_one_test(const char *fault, const char *const *options,
                                     const char *words) {
    g_autoptr(finished) run = trial_run(
        (trial){fault, "numeric.*.saxpy.sizes,numeric.*.saxpy.scalars,numeric.*.saxpy.precision",
                .options = options});
    assert_status(run, 1);
    assert_contains(run->out, "ERROR numeric.direct.saxpy.scalars");
    assert_contains(trial_value("//testcase[@name = 'scalars']/error"), words);
    const char *bindings = trial_value("1 + count(//property[@name = 'jni_calls'])");
    assert_string_equal(trial_value("count(//error[contains(., '%s')])", words), bindings);
    assert_string_equal(trial_value("count(//testcase[@name = 'scalars']/error)"), bindings);
    assert_string_equal(trial_value("count(//error | //failure)"), bindings);
    assert_string_equal(trial_property("numeric.direct.saxpy.sizes", "verdict"), "passed");
    assert_string_equal(trial_property("numeric.direct.saxpy.precision", "verdict"), "passed");
}

TEST(a_crash) {
    assert_error_of_one_test("crash", NULL, "during the call");
    assert_contains(trial_text("numeric.direct.saxpy.scalars"), "alpha=-1");
}

TEST(a_crash_at_exit) {
    assert_error_of_one_test("crash_at_exit", NULL, "at exit");
}

TEST(a_listed_crash_at_exit_is_named_and_not_red) {
    const char *list =
        harness_write("list.yaml", "format: 1\ndefects:\n  - {id: ours, summary: It aborts., "
                                   "severity: edge, tests: '*', failure: crash, subjects: exit}\n");
    g_autoptr(finished) run = trial_run((trial){"crash_at_exit", "numeric.direct.saxpy.s*",
                                                .options = WORDS("--known-defects", list)});
    assert_status(run, 0);
    assert_contains(run->out, "It aborts. No release fixes it yet. [ours]");
}

/* The limit also holds for the calls that do not hang, so it leaves room for a busy machine. */
TEST(a_hang) {
    assert_error_of_one_test("hang", WORDS("--timeout", "20"), "did not finish within 20 s");
}

/* By then the worker has been sent several cases at once. */
TEST(a_crash_among_many_cases_is_that_of_its_own_case) {
    g_autoptr(GString) cases = g_string_new(NULL);
    for (int n = 1; n <= 40; n++)
        g_string_append_printf(cases, "saxpy n=%d alpha=%d\n", n, n == 12 || n == 31 ? -1 : 2);
    const char *id = "numeric.direct.saxpy.cases";
    g_autoptr(finished) run = trial_run(
        (trial){"crash", id, .options = WORDS("--cases", harness_write("cases.txt", cases->str))});
    assert_status(run, 1);
    assert_contains(trial_text(id), "replay 'saxpy n=12 alpha=-1'");
    assert_contains(trial_text(id), "2 of 40 cases fail, among them:\n  saxpy n=31 alpha=-1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash), cmocka_unit_test(a_crash_at_exit),
        cmocka_unit_test(a_listed_crash_at_exit_is_named_and_not_red), cmocka_unit_test(a_hang),
        cmocka_unit_test(a_crash_among_many_cases_is_that_of_its_own_case)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
