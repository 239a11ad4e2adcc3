/* `watch` judges the call that the program made. The Netlib API here is a stand-in, which calls the
   real C API. */
#include "watching.h"

static finished *watch(const char *fault, const char *task) {
    harness_require(OTHER_APIS);
    g_autofree char *variable = g_strconcat("FAULT=", fault, NULL);
    return WATCH_WITH(WORDS(variable, "POCL_MEMORY_LIMIT=1"), "--", "env",
                      "LD_PRELOAD=" NETLIB_STAND_IN, OTHER_APIS, task);
}

TEST(every_form_of_argument_and_result_arrives) {
    g_autoptr(finished) run = watch("", "every_form");
    assert_status(run, 0);
    assert_contains(run->err, "8 of 8 calls were checked.");
    assert_string_equal(run->out, "1\n588 30 0\n");
    for (const char *const *line =
             WORDS("\nsaxpy n=3 alpha=2 x_inc=-1 y_inc=2  #", "\nsaxpy n=0 alpha=2  #",
                   "\ncscal n=2 alpha=1-7i  #", " y_offset=1 y_inc=2 shared=x,y  #");
         *line; line++)
        assert_contains(recorded(), *line);
}

TEST(a_wrong_outer_call_is_found_though_the_inner_one_is_right) {
    g_autoptr(finished) array = watch("sign_ignored", "backwards"),
                        returned = watch("counts_from_one", "search");
    assert_status(array, 1);
    assert_contains(array->err, ", through the Netlib API\n");
    assert_contains(array->err, "elements of y are wrong");
    assert_status(returned, 1);
    assert_contains(returned->err, "Replayed alone, it goes wrong again");
    assert_contains(returned->err, "--binding netlib");
}

TEST(an_exception_that_ends_the_program_is_traced_to_its_call_and_defect) {
    g_autoptr(finished) run = watch("zero_throws", "nothing_to_do");
    assert_status(run, 1);
    assert_contains(trial_value("//error"), "was running.\nIts last call had the shape 'saxpy n=0");
    assert_contains(trial_value("//error"), "[netlib-zero-size-throws]");
}

TEST(an_exception_can_be_caught_and_later_calls_are_seen) {
    g_autoptr(finished) run = watch("zero_throws", "catching");
    assert_string_equal(run->out, "caught\n");
    assert_status(run, 1);
    assert_contains(trial_value("//failure"), "[netlib-zero-size-throws]");
    assert_string_equal(trial_value("count(//error)"), "0");
    assert_contains(run->err, "1 of 2 calls were checked.");
}

TEST(an_array_is_read_to_its_last_element_and_no_further) {
    g_autoptr(finished) right = watch("", "at_end_of_page"),
                        wrong = watch("whole_increments", "at_end_of_page");
    assert_status(right, 0);
    assert_status(wrong, 1);
    assert_contains(wrong->err, "[netlib-copies-past-arrays]");
}

TEST(the_functions_of_the_cxx_api_alone_are_seen) {
    g_autoptr(finished) run = watch("", "parameters");
    assert_status(run, 1);
    assert_contains(run->err, "all parameters of Xaxpy, and lacks WPT");
    assert_contains(run->err, "clblast::RetrieveParameters was refused");
    assert_contains(run->err, "FAIL watch.any.tunexaxpy.status");
}

TEST(an_exception_after_many_calls_is_traced_to_the_listed_leak) {
    g_autoptr(finished) run = watch("runs_out_of_contexts", "many_calls");
    assert_status(run, 1);
    assert_contains(run->err, "The call threw a C++ exception, and nothing caught it.");
    assert_contains(run->err, "After 21 calls, a known defect may have used up");
    assert_contains(run->err, "[netlib-keeps-programs]");
}

TEST(an_array_that_no_buffer_can_hold_is_named) {
    g_autoptr(finished) run = watch("no_large_buffers", "too_large");
    assert_status(run, 1);
    assert_contains(run->err,
                    "x has 2147481604 bytes, which the Netlib API copies into one buffer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exception_after_many_calls_is_traced_to_the_listed_leak),
        cmocka_unit_test(an_array_that_no_buffer_can_hold_is_named),
        cmocka_unit_test(every_form_of_argument_and_result_arrives),
        cmocka_unit_test(a_wrong_outer_call_is_found_though_the_inner_one_is_right),
        cmocka_unit_test(an_exception_that_ends_the_program_is_traced_to_its_call_and_defect),
        cmocka_unit_test(an_exception_can_be_caught_and_later_calls_are_seen),
        cmocka_unit_test(an_array_is_read_to_its_last_element_and_no_further),
        cmocka_unit_test(the_functions_of_the_cxx_api_alone_are_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
