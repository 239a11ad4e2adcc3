/* A known defect excuses its own cases, and nothing else. */
#include "trial.h"

#define OFFSETS "numeric.direct.saxpy.offsets"
#define ITS_OWN "    when: x_offset > 0\n    failure: value\n"

static finished *run_listing(const char *fault, const char *tests, const char *keys,
                             const char *version, const char *library) {
    g_autofree char *text = g_strconcat("defects:\n  - id: planted\n    summary: SAXPY is off.\n"
                                        "    routines: saxpy\n",
                                        keys, NULL);
    const char *list = harness_write("defects.yaml", text);
    return trial_run(
        (trial){fault, tests, library,
                WORDS("--known-defects", list, library ? "--binding=direct" : "--seed=1",
                      version ? "--clblast-version" : NULL, version)});
}

static void assert_verdict(const char *fault, const char *keys, const char *version,
                           const char *verdict) {
    g_autoptr(finished) run = run_listing(fault, OFFSETS, keys, version, NULL);
    assert_status(run, g_str_equal(verdict, "failed"));
    assert_string_equal(trial_property(OFFSETS, "verdict"), verdict);
}

TEST(a_listed_defect_is_never_a_pass) {
    g_autoptr(finished) run = run_listing("at_offsets", "numeric.*.saxpy.offsets",
                                          ITS_OWN "    clblast: {fixed: 99.1}\n", "2.0", NULL);
    assert_all_green(run);
    assert_contains(trial_value("//testcase/skipped"), "known defect: SAXPY is off.");
    assert_string_equal(trial_value("count(//testcase[not(skipped)])"), "0");
    assert_contains(run->out, "SAXPY is off. Fixed in CLBlast 99.1. [planted]");
    assert_contains(run->out, "if you avoid 1 known defect");
}

TEST(other_cases_of_the_test_stay_red) {
    g_autoptr(finished) run =
        run_listing("last_element", "numeric.*.saxpy.tight", ITS_OWN, NULL, NULL);
    assert_all_red(run, "failure", "elements of y is wrong");
    assert_string_equal(trial_property("numeric.direct.saxpy.tight", "defects"), "planted");
    assert_lacks(trial_text("numeric.direct.saxpy.tight"), "x_offset=");
}

TEST(another_failure_of_the_same_case_stays_red) {
    g_autoptr(finished) run = run_listing("wrong_at_offsets_and_scribbling",
                                          "numeric.*.saxpy.offsets", ITS_OWN, NULL, NULL);
    assert_all_red(run, "failure", "part of an input");
    assert_string_equal(trial_property(OFFSETS, "defects"), "planted");
}

TEST(a_defect_of_another_operand_or_device_excuses_nothing) {
    assert_verdict("at_offsets", ITS_OWN "    subjects: x\n", NULL, "failed");
    assert_verdict("at_offsets", ITS_OWN "    devices: no such device*\n", NULL, "failed");
}

TEST(a_defect_of_the_binding_does_not_excuse_a_direct_call) {
    assert_verdict("at_offsets", ITS_OWN "    joclblast: {}\n", NULL, "failed");
}

TEST(a_defect_that_no_longer_shows_is_reported) {
    g_autoptr(finished) run = run_listing(NULL, OFFSETS, ITS_OWN, NULL, NULL);
    assert_all_green(run);
    assert_string_equal(trial_property(OFFSETS, "verdict"), "passed");
    assert_contains(run->out, "Listed defects that did not show");
    assert_contains(trial_value("//property[@name = 'defect'][contains(@value, 'planted')]/@value"),
                    "not_shown");
}

TEST(a_defect_holds_from_since_up_to_fixed) {
    const char *keys = ITS_OWN "    clblast: {since: 1.9, fixed: 1.10}\n";
    assert_verdict("at_offsets", keys, "1.8.9", "failed");
    assert_verdict("at_offsets", keys, "1.9.0", "known_defect");
    assert_verdict("at_offsets", keys, "1.10.0", "failed");
}

/* No file name tells the partial stand-in's version. */
TEST(an_unknown_version_gets_the_open_defects) {
    g_autoptr(finished) open =
        run_listing(NULL, OFFSETS, ITS_OWN "    clblast: {since: 99.0}\n", NULL, PARTIAL_STAND_IN);
    assert_contains(open->out, "CLBlast: unknown version");
    assert_contains(open->out, "[planted]");
    g_autoptr(finished) fixed =
        run_listing(NULL, OFFSETS, ITS_OWN "    clblast: {fixed: 99.0}\n", NULL, PARTIAL_STAND_IN);
    assert_status(fixed, 0);
    assert_lacks(fixed->out, "SAXPY is off");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listed_defect_is_never_a_pass),
        cmocka_unit_test(other_cases_of_the_test_stay_red),
        cmocka_unit_test(another_failure_of_the_same_case_stays_red),
        cmocka_unit_test(a_defect_of_another_operand_or_device_excuses_nothing),
        cmocka_unit_test(a_defect_of_the_binding_does_not_excuse_a_direct_call),
        cmocka_unit_test(a_defect_that_no_longer_shows_is_reported),
        cmocka_unit_test(a_defect_holds_from_since_up_to_fixed),
        cmocka_unit_test(an_unknown_version_gets_the_open_defects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
