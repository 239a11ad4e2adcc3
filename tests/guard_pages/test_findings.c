/* On a CPU, a kernel's access outside a buffer is a finding that names it, by both bindings. */
#include "trial.h"

#define TIGHT "numeric.*.saxpy.tight"

static finished *run_on_pocl(const char *fault, const char *tests, const char *variable) {
    require_pocl();
    return trial_run((trial){.fault = fault,
                             .tests = tests,
                             .library = STRAYING_STAND_IN,
                             .options = WORDS("--device", "pocl"),
                             .variable = variable});
}

static finished *replay(const char *fault, const char *text, const char *defects) {
    require_pocl();
    g_autofree char *variable = g_strconcat("FAULT=", fault, NULL);
    return harness_conform(WORDS(variable),
                           WORDS("replay", text, "--clblast", STRAYING_STAND_IN, "--device", "pocl",
                                 "--fast-compile", defects ? "--known-defects" : NULL, defects));
}

TEST(a_read_of_the_last_element_is_green) {
    g_autoptr(finished) run = run_on_pocl(NULL, TIGHT, NULL);
    assert_all_green(run);
}

/* With an empty kernel cache, PoCL's compiler installs its own handler after the first buffers
   are made. */
TEST(a_discarded_read_past_an_input_is_red) {
    g_autofree char *cache = g_strconcat("POCL_CACHE_DIR=", harness_scratch("cache"), NULL);
    g_autoptr(finished) run = run_on_pocl("read_past_x", TIGHT, cache);
    assert_all_red(run, "failure", "the call read past the end of the x buffer");
}

TEST(a_discarded_read_before_an_input_is_red) {
    g_autoptr(finished) run = run_on_pocl("read_before_x", TIGHT, NULL);
    assert_all_red(run, "failure", "read before the start of the x buffer: at byte offset -4,");
}

TEST(a_discarded_read_past_a_scratch_buffer_is_red) {
    g_autoptr(finished) run = run_on_pocl("read_past_scratch", TIGHT, NULL);
    assert_all_red(run, "failure",
                   "read past the end of the scratch buffer: at byte offset 1024, in a buffer of "
                   "1024 bytes");
}

TEST(the_tuning_cases_see_a_read_past_an_input) {
    g_autoptr(finished) run = run_on_pocl("read_past_x", "tuning.direct.saxpy.xaxpy_*", NULL);
    assert_all_red(run, "failure", "the call read past the end of the x buffer");
}

TEST(a_write_is_reported_once_and_not_as_a_read) {
    g_autoptr(finished) near = replay("write_past_y", "saxpy n=32 buffers=bare", NULL);
    assert_status(near, 1);
    assert_contains(near->out, "in the guard region after the operand");
    assert_lacks(near->out, "past the end of the y buffer");

    g_autoptr(finished) far = replay("write_far_past_y", "saxpy n=32 buffers=bare", NULL);
    assert_status(far, 1);
    assert_contains(far->out, "wrote past the end of the y buffer: at byte offset 4194432, in a "
                              "buffer of 128 bytes");
    assert_lacks(far->out, "the call read");
}

TEST(the_finding_is_an_overread_of_its_operand) {
    const char *list = "format: 1\ndefects:\n  - {id: ours, summary: It reads too far., routines: "
                       "saxpy, failure: overread, subjects: x}\n";
    g_autoptr(finished) listed =
        replay("read_past_x", "saxpy n=32 buffers=bare", harness_write("list.yaml", list));
    assert_status(listed, 0);
    assert_contains(listed->out, "It reads too far.");

    g_autoptr(finished) other =
        replay("read_past_scratch", "saxpy n=32 buffers=bare", harness_scratch("list.yaml"));
    assert_status(other, 1);
}

TEST(any_other_fault_is_still_a_crash) {
    g_autoptr(finished) run = run_on_pocl("read_of_no_memory", TIGHT, NULL);
    assert_all_red(run, "error", "during the call");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_of_the_last_element_is_green),
        cmocka_unit_test(a_discarded_read_past_an_input_is_red),
        cmocka_unit_test(a_discarded_read_before_an_input_is_red),
        cmocka_unit_test(a_discarded_read_past_a_scratch_buffer_is_red),
        cmocka_unit_test(the_tuning_cases_see_a_read_past_an_input),
        cmocka_unit_test(a_write_is_reported_once_and_not_as_a_read),
        cmocka_unit_test(the_finding_is_an_overread_of_its_operand),
        cmocka_unit_test(any_other_fault_is_still_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
