/* A watched program runs as it does alone. */
#include "watching.h"

TEST(results_streams_and_ignored_signals_are_unchanged) {
    const char *script =
        "trap '' INT; echo text | $1 $2 $3 sh -c 'cat; grep SigIgn /proc/self/status; " APPLICATION
        " axpy 5'";
    g_autoptr(finished) alone = harness_run(NULL, WORDS("sh", "-c", script, "sh")),
                        watched = harness_run(
                            NULL, WORDS("sh", "-c", script, "sh", CONFORM_PROGRAM, "watch", "--"));
    assert_status(watched, 0);
    assert_contains(alone->out, "text\nSigIgn");
    assert_string_equal(watched->out, alone->out);
}

TEST(a_held_queue_goes_unchecked_and_does_not_deadlock) {
    g_autoptr(finished) run = WATCH("held");
    assert_status(run, 0);
    assert_contains(run->err, "1 unchecked, since its queue was held");
    assert_contains(run->err, "2 of 3 calls were checked; 1 more");
}

TEST(with_nothing_checked_there_is_no_pass) {
    g_autoptr(finished) run = WATCH("out_of_order");
    assert_status(run, 2);
    assert_contains(run->err, "1 unchecked, since its queue is out of order");
    assert_contains(recorded(), "\nsaxpy n=64 alpha=2");
}

TEST(an_out_of_order_queue_is_checked_on_request_unless_it_is_held) {
    g_autoptr(finished) held = WATCH_WITH(NULL, "--check-out-of-order", "--", APPLICATION,
                                          "held_out_of_order"),
                        wrong =
                            WATCH_WITH(WORDS("FAULT=last_element"), "--check-out-of-order", "--",
                                       "env", "LD_PRELOAD=" STAND_IN, APPLICATION, "out_of_order");
    assert_status(held, 0);
    assert_contains(held->err, "1 unchecked, since its queue was held");
    assert_contains(held->err, "2 of 3 calls were checked; 1 more");
    assert_status(wrong, 1);
    assert_contains(wrong->err, "1 of 64 elements of y is wrong");
}

TEST(threads_that_share_an_output_raise_no_false_alarm) {
    g_autoptr(finished) run =
        WATCH_WITH(NULL, "--check-all", "--", APPLICATION, "threads_on_one_buffer");
    assert_status(run, 0);
    assert_contains(run->err, " of 101 calls were checked");
}

TEST(after_a_crash_the_report_names_the_last_call) {
    g_autoptr(finished) outside = WATCH("crash");
    assert_status(outside, 1);
    assert_contains(trial_value("//error"), "died of SIGABRT (Aborted), outside any call");
    g_autoptr(finished) inside = WATCH_WITH(WORDS("FAULT=crash"), "--", "env",
                                            "LD_PRELOAD=" STAND_IN, APPLICATION, "subtract");
    assert_status(inside, 1);
    assert_contains(
        trial_value("//error"),
        "while a call of CLBlast was running.\nIts last call had the shape 'saxpy n=64 alpha=-1'");
}

TEST(a_signal_to_watch_reaches_the_program) {
    g_autoptr(finished) run =
        harness_shell(NULL, "mkfifo out; \"$0\" watch --junit report.xml -- " APPLICATION
                            " wait_for_signal > out & read -r < out; kill -TERM $!; wait $!");
    assert_status(run, 1);
    assert_contains(trial_value("//error"), "died of SIGTERM");
}

TEST(no_capture_outlasts_its_check) {
    g_autoptr(finished) run =
        WATCH_WITH(NULL, "--check-all", "--", "sh", "-c",
                   APPLICATION " axpy 50 > /dev/null; ls \"${CLBLAST_CONFORM_WATCH%/*}\"");
    assert_status(run, 0);
    assert_string_equal(run->out, "calls\n");
}

TEST(the_programs_own_options_are_not_ours) {
    harness_write("mine.xml", "kept");
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("watch", "--", "./missing", "--junit", "mine.xml", "--help"));
    assert_status(run, 2);
    assert_string_equal(harness_read(harness_scratch("mine.xml")), "kept");
}

TEST(no_output_replaces_a_file_that_the_command_reads) {
    for (const char *const *option = WORDS("--record", "--junit", "--html"); *option; option++) {
        harness_write("mine", "[]");
        g_autoptr(finished) argument = harness_conform(NULL, WORDS("watch", *option, "mine", "--",
                                                                   APPLICATION, "axpy", "./mine")),
                            list = harness_conform(NULL, WORDS("watch", *option, "mine",
                                                               "--known-defects", "mine", "--",
                                                               APPLICATION, "axpy"));
        assert_status(argument, 2);
        assert_contains(argument->err, "overwrit");
        assert_status(list, 2);
        assert_contains(list->err, "overwrit");
        assert_string_equal(harness_read(harness_scratch("mine")), "[]");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_streams_and_ignored_signals_are_unchanged),
        cmocka_unit_test(a_held_queue_goes_unchecked_and_does_not_deadlock),
        cmocka_unit_test(with_nothing_checked_there_is_no_pass),
        cmocka_unit_test(an_out_of_order_queue_is_checked_on_request_unless_it_is_held),
        cmocka_unit_test(threads_that_share_an_output_raise_no_false_alarm),
        cmocka_unit_test(after_a_crash_the_report_names_the_last_call),
        cmocka_unit_test(a_signal_to_watch_reaches_the_program),
        cmocka_unit_test(no_capture_outlasts_its_check),
        cmocka_unit_test(the_programs_own_options_are_not_ours),
        cmocka_unit_test(no_output_replaces_a_file_that_the_command_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
