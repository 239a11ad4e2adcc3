/* What a report says about a failure, beyond that it is one. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#define OFFSETS "numeric.direct.saxpy.offsets"
#define TWO_DEVICES "POCL_DEVICES=pthread pthread"

TEST(a_fault_at_offsets_is_shrunk_and_explained) {
    g_autoptr(finished) run = trial_run((trial){"at_offsets", OFFSETS});
    assert_all_red(run, "failure", "it fails only when x_offset is not 0.");
    assert_string_equal(trial_property(OFFSETS, "smallest"), "saxpy n=1 alpha=1 x_offset=1");
    assert_lacks(run->out, "intermittent");
    if (*trial_value("//property[@name = 'jni_calls']/@value"))
        assert_contains(run->out, "It also fails through JOCLBlast.");
}

TEST(an_intermittent_fault_is_called_so) {
    g_autoptr(finished) run = trial_run((trial){"every_other_call", "numeric.*.saxpy.offsets"});
    assert_all_red(run, "failure", "The failure is intermittent: it came back in 2 of 4 repeats.");
    assert_lacks(run->out, "smallest case");
}

TEST(failures_with_one_cause_are_one_finding) {
    g_autoptr(finished) run = trial_run((trial){"into_input", "numeric.*.saxpy.*"});
    assert_status(run, 1);
    assert_true(atoi(trial_value("/testsuites/@failures")) >= 8);
    assert_contains(run->out, "\n1) FAIL ");
    assert_lacks(run->out, "\n2) ");
    assert_contains(run->out, " more with this cause:");
}

TEST(a_fault_with_some_parameters_fails_those_sets_alone) {
    g_autoptr(finished) run =
        trial_run((trial){"with_much_work_per_thread", "tuning.*.saxpy.xaxpy_*[0-9]",
                          .standard = true, .options = WORDS("--binding", "direct")});
    assert_status(run, 1);
    assert_contains(run->out, "Xaxpy is overridden");
    assert_contains(trial_value("//property[@name = 'smallest']/@value"), "WPT=4");
    const char *affected = "substring(@name, string-length(@name)) >= 4";
    assert_string_equal(trial_value("count(//testcase[%s][not(failure | skipped)])", affected),
                        "0");
    assert_string_equal(trial_value("count(//testcase[not(%s)][failure])", affected), "0");
    assert_string_not_equal(trial_value("count(//testcase[not(failure | skipped)])"), "0");
}

static finished *on_two_devices(const char *fault, const char *device) {
    require_pocl();
    return trial_run((trial){fault, OFFSETS, .variable = TWO_DEVICES,
                             .options = WORDS("--device", device, "--binding", "direct")});
}

TEST(a_fault_on_both_devices_points_at_the_library) {
    g_autoptr(finished) run = on_two_devices("last_element", "pocl");
    assert_all_red(run, "failure", "which points at CLBlast");
}

TEST(a_fault_on_one_device_points_at_that_device) {
    g_autoptr(finished) run = on_two_devices("on_first_pocl_device", "pocl");
    assert_all_red(run, "failure", "which points at this device's driver");
}

TEST(each_device_has_its_own_suite) {
    g_autoptr(finished) run = on_two_devices("on_first_pocl_device", "all");
    assert_status(run, 1);
    const char *pocl = "//testsuite[.//property[@value = 'Portable Computing Language']]";
    assert_string_equal(trial_value("count(%s[@tests = 1])", pocl), "2");
    assert_string_equal(trial_value("%s[1]/@failures", pocl), "1");
    assert_string_equal(trial_value("/testsuites/@failures"), "1");
    assert_string_equal(trial_value("%s[1]/@name = %s[2]/@name", pocl, pocl), "false");
}

/* The first line of a failure is its command, and the third the first wrong element. */
static void assert_replays(const char *fault, const char *id, bool standard) {
    g_autoptr(finished) run =
        trial_run((trial){fault, id, .standard = standard, .options = WORDS("--seed", "7")});
    assert_status(run, 1);
    g_auto(GStrv) lines = g_strsplit(trial_value("//failure"), "\n", -1);
    assert_true(g_strv_length(lines) > 2);
    assert_contains(lines[2], " should be ");
    g_autofree char *planted_fault = g_strconcat("FAULT=", fault, NULL);
    g_autoptr(finished) again = harness_run(WORDS(planted_fault), WORDS("sh", "-c", lines[0]));
    assert_status(again, 1);
    assert_contains(again->out, lines[2]);
    g_autoptr(finished) mended = harness_run(WORDS("FAULT"), WORDS("sh", "-c", lines[0]));
    assert_status(mended, 0);
}

TEST(the_printed_command_repeats_a_case) {
    assert_replays("last_element", "numeric.direct.saxpy.precision", false);
}

TEST(the_printed_command_repeats_a_scenario) {
    assert_replays("last_element", "devices.direct.saxpy.sub_buffers", true);
}

TEST(the_printed_command_repeats_an_override_through_java) {
    require_java();
    assert_replays("last_element", "tuning.jni.saxpy.xaxpy_*", false);
}

TEST(the_report_names_the_file_that_java_calls) {
    require_java();
    g_autoptr(finished) run =
        trial_run((trial){NULL, "numeric.jni.saxpy.sizes", .options = WORDS("--verbose")});
    assert_all_green(run);
    g_autofree char *wrapper = realpath(STAND_IN, NULL);
    const char *files = trial_value("//property[@name = 'jni_calls']/@value");
    assert_contains(files, wrapper);
    assert_contains(files, REAL_LIBRARY);
    assert_contains(strstr(run->out, "seen to call"), wrapper);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_at_offsets_is_shrunk_and_explained),
        cmocka_unit_test(an_intermittent_fault_is_called_so),
        cmocka_unit_test(failures_with_one_cause_are_one_finding),
        cmocka_unit_test(a_fault_with_some_parameters_fails_those_sets_alone),
        cmocka_unit_test(a_fault_on_both_devices_points_at_the_library),
        cmocka_unit_test(a_fault_on_one_device_points_at_that_device),
        cmocka_unit_test(each_device_has_its_own_suite),
        cmocka_unit_test(the_printed_command_repeats_a_case),
        cmocka_unit_test(the_printed_command_repeats_a_scenario),
        cmocka_unit_test(the_printed_command_repeats_an_override_through_java),
        cmocka_unit_test(the_report_names_the_file_that_java_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
