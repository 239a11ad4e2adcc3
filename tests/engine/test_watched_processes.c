/* `watch` is green only for what it saw, in all the processes of a program. */
#include "trial.h"

#include <stdio.h>

#define FAULTY "LD_PRELOAD=" STAND_IN " " APPLICATION

static finished *watch(const char *script) {
    return harness_conform(NULL, WORDS("watch", "--junit", "report.xml", "--", "sh", "-c", script));
}

TEST(a_process_that_dies_inside_a_call_fails_a_pipeline_that_ends_well) {
    g_autoptr(finished) run = watch("FAULT=crash " FAULTY " subtract | cat; " APPLICATION " axpy");
    assert_status(run, 1);
    assert_contains(
        trial_value("//error"),
        "while a call of CLBlast was running.\nIts last call had the shape 'saxpy n=64 alpha=-1'");
}

TEST(a_child_with_its_own_environment_is_named) {
    g_autoptr(finished) run =
        watch(APPLICATION " axpy; env -u LD_AUDIT " APPLICATION " axpy; true");
    assert_status(run, 0);
    assert_contains(run->err, "PASSED IN PART: ");
    assert_true(g_str_has_suffix(run->err, "Not seen: calls by application, a child that ran with "
                                           "an environment or privileges of its own.\n"));
}

/* The child ends when the test removes the file. */
TEST(a_child_that_outlives_the_program_is_named) {
    harness_write("stay", "");
    g_autoptr(finished) run =
        watch(APPLICATION " axpy; (while [ -e stay ]; do sleep 0.1; done) >/dev/null 2>&1 &");
    remove(harness_scratch("stay"));
    assert_status(run, 0);
    assert_contains(run->err, "PASSED IN PART: ");
    assert_contains(run->err, "a child that outlives the program");
}

TEST(children_that_were_seen_and_have_ended_raise_no_doubt) {
    g_autoptr(finished) run =
        watch("(sleep 0.1 & echo $! >orphan); " APPLICATION
              " axpy | cat; while kill -0 $(cat orphan) 2>/dev/null; do sleep 0.1; done");
    assert_status(run, 0);
    assert_contains(run->err, "PASSED: ");
}

TEST(a_stray_write_that_does_not_repeat_hides_no_later_wrong_value) {
    g_autoptr(finished) run = watch("FAULT=strays_then_is_wrong " FAULTY " axpy 3");
    assert_status(run, 1);
    assert_contains(run->err, "1 of 64 elements of y is wrong");
}

TEST(a_wrong_shape_that_the_baseline_lacks_is_no_pass) {
    g_autoptr(finished) run =
        harness_shell(NULL, "\"$0\" watch --junit old.xml -- " APPLICATION
                            " axpy; \"$0\" watch --junit new.xml -- sh -c '" APPLICATION
                            " axpy; " APPLICATION " huge_norm'; \"$0\" compare old.xml new.xml");
    assert_status(run, 1);
    assert_lacks(run->out, "NO REGRESSION");
}

TEST(a_caller_that_dies_in_a_pipeline_is_no_bare_pass) {
    static const char *const rows[][2] = {
        {APPLICATION " crash | cat", "PASSED IN PART: "},
        {"FAULT=always_crash_at_exit " FAULTY " axpy | cat", "PASSED IN PART: "},
        {APPLICATION " leave_at_once | cat", "PASSED: "},
        {APPLICATION " become_another | cat", "PASSED: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(finished) run = watch(rows[i][0]);
        assert_contains(run->err, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_that_dies_inside_a_call_fails_a_pipeline_that_ends_well),
        cmocka_unit_test(a_child_with_its_own_environment_is_named),
        cmocka_unit_test(a_child_that_outlives_the_program_is_named),
        cmocka_unit_test(children_that_were_seen_and_have_ended_raise_no_doubt),
        cmocka_unit_test(a_stray_write_that_does_not_repeat_hides_no_later_wrong_value),
        cmocka_unit_test(a_wrong_shape_that_the_baseline_lacks_is_no_pass),
        cmocka_unit_test(a_caller_that_dies_in_a_pipeline_is_no_bare_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
