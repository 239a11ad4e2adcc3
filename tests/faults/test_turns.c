/* Where workers take turns at a device, several calls are made before any is judged. Each fault is
   still that of its own call. PoCL stands in for the GPU, under NVIDIA's name. */
#include "trial.h"

#include "turn.h"

#include <sys/wait.h>
#include <unistd.h>

#define ID "numeric.direct.saxpy.cases"

/* The planted faults are in the calls with alpha -1. */
static finished *run_forty(const char *fault, int first_odd, int second_odd, bool in_turns) {
    g_autoptr(GString) cases = g_string_new(NULL);
    for (int n = 1; n <= 40; n++)
        g_string_append_printf(cases, "saxpy n=%d alpha=%d\n", n,
                               n == first_odd || n == second_odd ? -1 : 2);
    return trial_run((trial){fault, ID,
                             .variable = in_turns ? "LD_PRELOAD=" RENAMED_PLATFORM : NULL,
                             .options = WORDS("--timeout", "20", "--binding", "direct", "--cases",
                                              harness_write("cases.txt", cases->str))});
}

TEST(calls_are_made_in_a_turn_only_for_a_driver_that_has_feeders) {
    g_autoptr(finished) with = run_forty("refuses_in_a_turn", 0, 0, true),
                        without = run_forty("refuses_in_a_turn", 0, 0, false);
    assert_status(with, 1);
    assert_status(without, 0);
}

static void assert_blamed_on_two(const char *fault) {
    g_autoptr(finished) run = run_forty(fault, 12, 31, true);
    assert_status(run, 1);
    assert_contains(trial_text(ID), "replay 'saxpy n=12 alpha=-1'");
    assert_contains(trial_text(ID), "2 of 40 cases fail, among them:\n  saxpy n=31 alpha=-1\n");
}

TEST(a_crash_is_that_of_its_own_call) {
    assert_blamed_on_two("crash");
}

TEST(a_wrong_result_is_that_of_its_own_call) {
    assert_blamed_on_two("negative_alpha_ignored");
}

TEST(a_hang_is_that_of_its_own_call) {
    g_autoptr(finished) run = run_forty("hang", 12, 0, true);
    assert_status(run, 1);
    assert_contains(trial_text(ID), "did not finish within 20 s");
    assert_contains(trial_text(ID), "replay 'saxpy n=12 alpha=-1'");
    assert_contains(trial_text(ID), "1 of 12 cases fail");
}

/* The calls before it run again in a new worker, and are right there. */
TEST(a_crash_that_does_not_repeat_alone_is_red) {
    g_autoptr(finished) run = run_forty("crash_after_twenty_calls", 0, 0, true);
    assert_status(run, 1);
    assert_contains(trial_text(ID), "replay 'saxpy n=21 alpha=2'");
    assert_contains(trial_text(ID), "intermittent");
}

static const char *text_with_a_listed_stray_read(bool on_gpu) {
    const char *id = "numeric.direct.saxpy.tight",
               *list = harness_write("list.yaml", "format: 1\ndefects:\n  - {id: ours, summary: It "
                                                  "strays., routines: axpy, failure: overread}\n");
    g_autoptr(finished) run =
        trial_run((trial){NULL, id, .options = WORDS("--known-defects", list),
                          .variable = on_gpu ? "LD_PRELOAD=" RENAMED_PLATFORM : NULL});
    assert_all_green(run);
    return trial_text(id);
}

TEST(a_gpu_is_spared_a_listed_read_outside_a_bare_buffer) {
    assert_contains(text_with_a_listed_stray_read(true), "can stop a GPU");
    assert_lacks(text_with_a_listed_stray_read(false), "can stop a GPU");
}

TEST(a_turn_that_lasts_is_ended_for_the_process_that_waits) {
    const char *file = harness_scratch("turns");
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    pid_t other = fork();
    turn_join(file);
    if (other == 0) {
        bool told = read(ready[0], &(char){0}, 1) == 1;
        turn_take();
        _exit(!told);
    }
    turn_take();
    assert_int_equal(write(ready[1], "", 1), 1);
    turn_watch();
    g_usleep(G_USEC_PER_SEC / 5);
    int status = -1;
    assert_int_equal(waitpid(other, &status, WNOHANG), 0);
    turn_watch();
    assert_int_equal(waitpid(other, &status, 0), other);
    assert_int_equal(status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_that_lasts_is_ended_for_the_process_that_waits),
        cmocka_unit_test(calls_are_made_in_a_turn_only_for_a_driver_that_has_feeders),
        cmocka_unit_test(a_gpu_is_spared_a_listed_read_outside_a_bare_buffer),
        cmocka_unit_test(a_crash_is_that_of_its_own_call),
        cmocka_unit_test(a_wrong_result_is_that_of_its_own_call),
        cmocka_unit_test(a_hang_is_that_of_its_own_call),
        cmocka_unit_test(a_crash_that_does_not_repeat_alone_is_red)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
