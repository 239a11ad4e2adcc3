/* What the console says about known defects, and what else decides the exit status. */
#include "sample_runs.h"

#include <string.h>

static void assert_in_order(const char *text, const char *const *parts) {
    for (const char *at = text; *parts; parts++) {
        assert_contains(at, *parts);
        at = strstr(at, *parts) + strlen(*parts);
    }
}

TEST(the_wrong_answers_of_ordinary_calls_lead) {
    g_autoptr(report) run = sample_run("lib", "a=nan/y@0:edge+value/y@1:plain+leak/x@2:minor",
                                       "minor edge untried? plain absent! rare? gone racy~ tuned!");
    sample_record(run, "edge")->severity = sample_record(run, "rare")->severity = SEVERITY_EDGE;
    sample_record(run, "minor")->severity = SEVERITY_MINOR;
    sample_record(run, "plain")->routines = g_strdup("dgemv,sgemv");
    sample_record(run, "plain")->fixed = g_strdup("1.6.0");
    sample_record(run, "tuned")->overridden = (defect_count){2, 1};
    const char *text = sample_summary(run, true), *brief = sample_summary(run, false);
    assert_in_order(text, WORDS("Wrong answers that ordinary calls get here:\n"
                                "  - Summary of plain. Fixed in CLBlast 1.6.0. [plain]\n"
                                "    Seen here, in dgemv, sgemv.\n"
                                "    Workaround: Avoid plain. (Not tried here.)\n\n",
                                "Edge cases that go wrong here:\n  - Summary of edge. No release "
                                "fixes it yet. [edge]\n",
                                "than this device's own:\n  - Summary of tuned.",
                                "Seen with the parameters of a tuning test or file", "[minor]",
                                "neither saw nor ruled out:\n  - Summary of untried.", "[racy]",
                                "though their cases ran:\n  - Summary of gone.",
                                "Did not show in 4 cases.",
                                "Other known defects: 1 not met, 1 cannot happen here.",
                                "This set-up works, if you avoid 1 known defect.\n"));
    assert_in_order(brief, WORDS("[plain]\nOther known defects that showed: 1 edge cases, 1 only "
                                 "with other parameters, 1 minor;",
                                 "not ruled out: racy and untried."));
    for (const char *const *folded = WORDS("[absent]", "[rare]"); *folded; folded++)
        assert_lacks(text, *folded);
    assert_int_equal(sample_status(NULL, run), 0);
}

TEST(a_passing_verdict_fits_40_lines_however_much_there_is_to_say) {
    for (unsigned count = 1; count < 60; count += 3) {
        g_autoptr(report) run = sample_run("lib", "a=", "");
        suite_result *suite = sample_first_suite(run);
        for (unsigned i = 0; i < count; i++) {
            g_autofree char *name = g_strdup_printf("a-defect-with-a-long-name-%u", i);
            defect_record *record = suite_add_defect(suite, name);
            record->own = (defect_count){1, 1};
            record->summary = g_strjoin(" ", name, name, name, name, name, name, name, name, NULL);
            suite_add_property(suite, "note", name);
            suite_add_property(suite, PROPERTY_OTHER_LOADER, name);
            result_settle(suite_add_result(suite, name), VERDICT_SKIPPED, name);
        }
        g_auto(GStrv) lines = g_strsplit(sample_summary(run, false), "\n", -1);
        /* The names of the report and the page come on top. */
        assert_in_range(g_strv_length(lines) - 1 + 2, 0, 40);
        assert_contains(sample_summary(run, false), "[a-defect-with-a-long-name-0]");
    }
}

TEST(a_bindings_own_defects_share_a_line_where_room_is_short) {
    g_autoptr(report) run = sample_run("lib", "", "");
    suite_result *suite = sample_first_suite(run);
    result_settle(suite_add_result(suite, "numeric.direct.saxpy.sizes"), VERDICT_PASSED, NULL);
    for (unsigned i = 0; i < 40; i++) {
        g_autofree char *id = g_strdup_printf("numeric.python.saxpy.a%u", i),
                        *name = g_strdup_printf("d%u", i);
        suite_add_defect(suite, name)->own = (defect_count){1, 1};
        result_take(suite_add_result(suite, id),
                    (result_finding){"value", "y", "wrong", name, .excused = true});
    }
    assert_in_order(sample_summary(run, false),
                    WORDS("  - Only through pyclblast: [d0] [d1] ", "[d39]\n"));
}

TEST(other_parameters_are_not_blamed_unless_the_devices_own_are_free) {
    g_autoptr(report) run = sample_run("lib", "a=", "anywhere?");
    sample_record(run, "anywhere")->overridden = (defect_count){2, 1};
    assert_contains(sample_summary(run, true), "ordinary calls get here:\n  - Summary of anywhere");
}

TEST(an_interrupted_sweep_counts_what_it_did_not_reach) {
    g_autoptr(report) run = report_new();
    for (unsigned i = 0; i < 3; i++) {
        suite_result *suite = report_add_suite(run, "emulated");
        suite_add_property(suite, PROPERTY_ALL_DEVICES, "yes");
        suite_add_property(suite, "tier", "quick");
        suite_add_property(suite, "precisions", "SD");
        suite_add_result(suite, "numeric.direct.saxpy.device_tiles");
    }
    const char *text = sample_summary(run, false);
    assert_in_order(text, WORDS("3 not fully tried (precisions S)", "0 skipped, 1 not run.\n"));
}

TEST(long_text_is_wrapped_and_cannot_steer_the_terminal) {
    g_autoptr(report) run = sample_run("lib", "a=nan/y@0:x", "x");
    g_autofree char *word = g_strnfill(60, 'w'),
                    *said = g_strdup_printf(
                        "Workaround: %s\n                %s �[2J (Not tried here.)\n", word, word);
    g_free(sample_record(run, "x")->workaround);
    sample_record(run, "x")->workaround = g_strdup_printf("%s %s\n\x1b[2J", word, word);
    assert_contains(sample_summary(run, true), said);
}

TEST(the_properties_of_a_run_reach_the_reader_and_the_status) {
    static const struct {
        const char *tests, *property, *value, *said, *verdict;
        int status;
    } rows[] = {
        {"a=", PROPERTY_PARAMETERS, "tuned", "Kernels: tuned parameters", "PASSED: ", 0},
        {"a=", PROPERTY_PARAMETERS, "defaults", "Kernels: default parameters", "PASSED: ", 0},
        {"a=", PROPERTY_JAR_CLBLAST, "the jar has its own", "WARNING: the jar has its own",
         "PASSED: ", 0},
        {"a=", PROPERTY_UNMET, "no saxpi", "NOT RUN: no saxpi", "INCOMPLETE: ", 2},
        {"a=value/y@0", PROPERTY_UNMET, "no saxpi", "NOT RUN: no saxpi", "FAILED: ", 1},
        {"", PROPERTY_UNMET, "no saxpi", "NOT RUN: no saxpi", "NOTHING COULD RUN: ", 2},
        {"a=value/y@0", PROPERTY_HARMFUL_TUNING, "t.json", "HARMFUL TUNING: t.json",
         "should not be used.\n", 1},
        {"a=", PROPERTY_FAIL_ON, "untried",
         "names untried, which was not tried: no case of the selected", "PASSED: ", 0},
        {"a=", PROPERTY_FAIL_ON, "absent", "names absent, which was not tried: it cannot happen",
         "PASSED: ", 0},
        {"a=", PROPERTY_FAIL_ON, "other", "names other, which was not tried: it is not listed",
         "PASSED: ", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(report) run = sample_run("lib", rows[i].tests, "untried? absent!");
        suite_add_property(sample_first_suite(run), rows[i].property, rows[i].value);
        assert_in_order(sample_summary(run, false), WORDS(rows[i].said, rows[i].verdict));
        assert_int_equal(sample_status(NULL, run), rows[i].status);
    }
}

TEST(a_second_device_can_leave_a_request_unmet) {
    g_autoptr(report) run = sample_report("a=passed");
    suite_add_property(sample_suite(run, "Other", "a=skipped"), PROPERTY_UNMET, "no saxpy");
    assert_int_equal(sample_status(NULL, run), 2);
    assert_contains(sample_summary(run, false), "NOT RUN: no saxpy");
}

TEST(a_run_of_unimplemented_routines_says_that_it_computed_nothing) {
    g_autoptr(report) run = sample_run("lib", "a= b=", "");
    sample_test(run, 0)->unimplemented = true;
    assert_lacks(sample_summary(run, false), "Nothing was computed");
    sample_test(run, 1)->unimplemented = true;
    assert_contains(sample_summary(run, false), "Nothing was computed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wrong_answers_of_ordinary_calls_lead),
        cmocka_unit_test(a_passing_verdict_fits_40_lines_however_much_there_is_to_say),
        cmocka_unit_test(a_bindings_own_defects_share_a_line_where_room_is_short),
        cmocka_unit_test(other_parameters_are_not_blamed_unless_the_devices_own_are_free),
        cmocka_unit_test(an_interrupted_sweep_counts_what_it_did_not_reach),
        cmocka_unit_test(long_text_is_wrapped_and_cannot_steer_the_terminal),
        cmocka_unit_test(the_properties_of_a_run_reach_the_reader_and_the_status),
        cmocka_unit_test(a_second_device_can_leave_a_request_unmet),
        cmocka_unit_test(a_run_of_unimplemented_routines_says_that_it_computed_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
