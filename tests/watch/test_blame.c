/* `watch` tells the library's faults from the program's. */
#include "watching.h"

#define WITH_FAULT(name) WORDS("FAULT=" name), "--", "env", "LD_PRELOAD=" STAND_IN
#define WATCH_FAULTY(...) WATCH_WITH(__VA_ARGS__)

TEST(a_wrong_result_is_the_librarys_and_is_shrunk) {
    g_autoptr(finished) run = WATCH_FAULTY(WITH_FAULT("last_element"), APPLICATION, "axpy");
    assert_status(run, 1);
    assert_contains(run->err,
                    "CLBlast or the driver computed wrongly: 1 of 64 elements of y is wrong");
    assert_contains(run->err, "Replayed alone, it goes wrong again");
    assert_contains(run->err, "The smallest case found: 'saxpy n=1");
    assert_contains(run->err, " --emit c");
    assert_string_equal(trial_value("//property[@name='layer']/@value"), "library");
}

TEST(the_programs_data_is_quoted_only_on_request) {
    g_autoptr(finished) run = WATCH_FAULTY(WITH_FAULT("last_element"), APPLICATION, "axpy");
    assert_lacks(harness_read(harness_scratch("report.xml")), "should be");
    g_autoptr(finished) shown = WATCH_WITH(WORDS("FAULT=last_element"), "--show-data", "--", "env",
                                           "LD_PRELOAD=" STAND_IN, APPLICATION, "axpy");
    assert_contains(shown->err, "y[63] should be");
}

TEST(a_second_device_tells_the_driver_from_the_library) {
    g_autoptr(finished) run = WATCH_WITH(
                            WORDS("FAULT=on_first_pocl_device", "POCL_DEVICES=pthread basic"), "--",
                            "env", "LD_PRELOAD=" STAND_IN, APPLICATION, "axpy"),
                        both = WATCH_WITH(WORDS("FAULT=last_element", "POCL_DEVICES=pthread basic"),
                                          "--", "env", "LD_PRELOAD=" STAND_IN, APPLICATION, "axpy");
    assert_contains(run->err, "which points at this device's driver");
    assert_contains(both->err, "which points at CLBlast");
}

TEST(a_write_past_the_operand_is_found) {
    g_autoptr(finished) run = WATCH_FAULTY(WITH_FAULT("past_the_end"), APPLICATION, "axpy");
    assert_status(run, 1);
    assert_contains(run->err,
                    "of y_buffer changed that the call must not write; the first is element 64");
}

TEST(a_listed_defect_is_named_by_the_captured_data) {
    g_autoptr(finished) stale = WATCH("stale_output"), huge = WATCH("huge_norm");
    assert_status(stale, 1);
    assert_contains(stale->err, "[zero-beta-reads-output]\n    Workaround: ");
    assert_lacks(stale->err, "NaN or an infinity is among");
    assert_status(huge, 1);
    assert_contains(huge->err, "[nrm2-overflows]");
}

TEST(each_wrong_call_of_the_program_is_named_with_its_argument) {
    g_autoptr(finished) run = WATCH("misuses");
    assert_status(run, 1);
    for (const char *const *sentence = WORDS(
             "x_buffer is too small: with its offset, x needs 260 bytes", "the output y overlaps x",
             "a_ld must be at least 64 for these sizes, not 63", "n is 0", "y_buffer is null",
             "two items of the batch write the same elements of y",
             "CLBlast refused it with status -1016", "CLBlast did not refuse it",
             "FAILED: the program called CLBlast wrongly in calls of 6 shapes.");
         *sentence; sentence++)
        assert_contains(run->err, *sentence);
    assert_string_equal(trial_value("count(//property[@name='layer'][@value='program'])"), "6");
}

TEST(nan_in_an_input_is_a_note_and_hides_no_other_element) {
    g_autoptr(finished) run = WATCH("not_a_number"),
                        wrong =
                            WATCH_FAULTY(WITH_FAULT("last_element"), APPLICATION, "not_a_number");
    assert_status(run, 0);
    assert_contains(run->err, "The first checked call with one has it in x: 'saxpy n=64");
    assert_status(wrong, 1);
}

TEST(a_large_product_is_judged_on_a_sample) {
    g_autoptr(finished) run = WATCH("large_gemm", "450");
    assert_status(run, 0);
    assert_contains(run->err, "1 of 1 calls were checked, 1 of them on a sample of their results.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_result_is_the_librarys_and_is_shrunk),
        cmocka_unit_test(the_programs_data_is_quoted_only_on_request),
        cmocka_unit_test(a_second_device_tells_the_driver_from_the_library),
        cmocka_unit_test(a_write_past_the_operand_is_found),
        cmocka_unit_test(a_listed_defect_is_named_by_the_captured_data),
        cmocka_unit_test(each_wrong_call_of_the_program_is_named_with_its_argument),
        cmocka_unit_test(nan_in_an_input_is_a_note_and_hides_no_other_element),
        cmocka_unit_test(a_large_product_is_judged_on_a_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
