/* `watch` holds a program to the rules of OpenCL and CLBlast around a call, and to no others. */
#include "watching.h"

TEST(a_refused_override_names_what_is_wrong_with_it) {
    g_autoptr(finished) lacking = WATCH("incomplete_override"),
                        misspelt = WATCH("misspelt_override");
    assert_status(lacking, 1);
    assert_contains(lacking->err, "FAILED: CLBlastOverrideParameters was refused: it must give all "
                                  "parameters of Xaxpy, and lacks WGS and WPT.");
    assert_status(misspelt, 1);
    assert_contains(misspelt->err, "the kernel 'XAXPY' is spelt Xaxpy");
}

TEST(a_buffers_flags_must_allow_what_the_call_does) {
    g_autoptr(finished) right = WATCH("right_flags"), wrong = WATCH("wrong_flags");
    assert_status(right, 0);
    assert_status(wrong, 1);
    for (const char *const *sentence =
             WORDS("x_buffer was made with CL_MEM_WRITE_ONLY, and the call's kernels read it",
                   "y_buffer was made with CL_MEM_READ_ONLY, and the call's kernels write it",
                   "y_buffer was made with CL_MEM_WRITE_ONLY, and the call's kernels read it");
         *sentence; sentence++)
        assert_contains(wrong->err, *sentence);
    assert_contains(recorded(), "\nsaxpy n=3 alpha=2  #");
}

TEST(each_use_of_a_buffer_that_does_not_wait_is_named) {
    static const char *const rows[][2] = {
        {"n=1", "writes y, and a later clEnqueueReadBuffer reads the same elements on that out-of"},
        {"n=2", "writes y, and a later clEnqueueReadBuffer reads the same elements on another"},
        {"n=3", "reads x, and a later clEnqueueWriteBuffer writes"},
        {"n=4", "reads x, and an earlier clEnqueueWriteBuffer writes"},
        {"n=5", "writes y, and a later CLBlastScopy reads"},
        {"n=6", "writes y, and a later clEnqueueMapBuffer reads"},
        {"n=7", "writes y, and a later clEnqueueReadBufferRect reads"},
    };
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", QUEUES, "racy");
    assert_status(run, 1);
    assert_contains(run->err, "FAILED: the program did not wait where it must, around calls of 7");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_contains(trial_value("//failure[contains(., 'saxpy %s')]", rows[i][0]), rows[i][1]);
}

TEST(no_way_of_waiting_raises_an_alarm) {
    g_autoptr(finished) run = WATCH_WITH(NULL, "--check-all", "--", QUEUES);
    assert_status(run, 0);
    assert_contains(recorded(), "\nsaxpy n=12 ");
}

TEST(a_listed_batch_with_short_leading_dimensions_is_judged_by_what_it_reads) {
    g_autoptr(finished) run = WATCH("overlapping_columns");
    assert_status(run, 0);
    assert_contains(run->err, "1 of 1 calls were checked.");
}

TEST(threads_with_outputs_of_their_own_are_all_checked) {
    g_autoptr(finished) run = WATCH_WITH(NULL, "--check-all", "--", APPLICATION, "many_threads");
    assert_status(run, 0);
    assert_contains(run->err, "132 of 132 calls were checked.");
}

TEST(compiling_is_laid_on_no_shape) {
    g_autoptr(finished) run = WATCH("small_then_large");
    assert_contains(run->err, "100.0%  right      saxpy n=100003 ");
    assert_contains(run->err, "     -  right      saxpy n=7 ");
    assert_contains(run->err, "Compiling, with each kernel's first call, took ");
}

TEST(a_handle_that_is_none_is_named_also_in_an_unchecked_call) {
    g_autoptr(finished) buffer = WATCH("false_handle", "1"), queue = WATCH("false_handle", "2"),
                        neither = WATCH("false_handle", "0");
    assert_status(buffer, 1);
    assert_contains(buffer->err, "The program called wrongly: x_buffer is no OpenCL buffer.");
    assert_status(queue, 1);
    assert_contains(queue->err, "The program called wrongly: queue does not point to a command");
    assert_status(neither, 0);
}

TEST(a_confusion_of_units_or_layouts_is_pointed_out) {
    g_autoptr(finished) run = WATCH("confusions"), others = WATCH("misuses");
    for (const char *const *hint = WORDS("clCreateBuffer takes bytes", "Is the offset in bytes?",
                                         "With layout=column the call is valid");
         *hint; hint++) {
        assert_contains(run->err, *hint);
        assert_lacks(others->err, *hint);
    }
}

TEST(a_crash_after_a_refusal_points_at_the_unset_event) {
    g_autoptr(finished) run = WATCH("unchecked_status");
    assert_status(run, 1);
    assert_contains(run->err, "That leaves its event unset");
}

TEST(an_impossible_set_of_parameters_is_the_programs_fault) {
    g_autoptr(finished) run = WATCH("impossible_override");
    assert_status(run, 1);
    assert_contains(run->err, "a set for XgemvFast that the kernel cannot work with");
    assert_contains(run->err, "FAILED: the program called CLBlast wrongly");
}

TEST(a_program_that_fails_for_lack_of_a_platform_is_sent_to_the_doctor) {
    g_autoptr(finished) lacking = WATCH_WITH(WORDS("OCL_ICD_VENDORS=/nonexistent"), "--",
                                             APPLICATION, "axpy"),
                        other = WATCH("no_such_task");
    assert_status(lacking, 2);
    assert_contains(lacking->err, "since there is no OpenCL platform. `clblast-conform doctor`");
    assert_lacks(other->err, "doctor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_that_is_none_is_named_also_in_an_unchecked_call),
        cmocka_unit_test(a_confusion_of_units_or_layouts_is_pointed_out),
        cmocka_unit_test(a_crash_after_a_refusal_points_at_the_unset_event),
        cmocka_unit_test(an_impossible_set_of_parameters_is_the_programs_fault),
        cmocka_unit_test(a_program_that_fails_for_lack_of_a_platform_is_sent_to_the_doctor),
        cmocka_unit_test(a_refused_override_names_what_is_wrong_with_it),
        cmocka_unit_test(a_buffers_flags_must_allow_what_the_call_does),
        cmocka_unit_test(each_use_of_a_buffer_that_does_not_wait_is_named),
        cmocka_unit_test(no_way_of_waiting_raises_an_alarm),
        cmocka_unit_test(a_listed_batch_with_short_leading_dimensions_is_judged_by_what_it_reads),
        cmocka_unit_test(threads_with_outputs_of_their_own_are_all_checked),
        cmocka_unit_test(compiling_is_laid_on_no_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
