/* `run --failed`. The fault makes DAXPY wrong, and leaves SAXPY right. */
#include "trial.h"

#include <string.h>

#define RED "numeric.direct.daxpy.offsets"
#define GREEN "numeric.direct.saxpy.offsets"

/* The arguments are a shell's words. */
static finished *run_with(bool faulty, const char *arguments) {
    g_autofree char *script = g_strdup_printf(
        "LD_PRELOAD='" MENDING "' \"$0\" run --jobs 1 --binding direct %s", arguments);
    return harness_shell(WORDS(faulty ? "MEND=spoil_double" : "MEND"), script);
}

static void make_red_report(const char *selection) {
    g_autofree char *arguments = g_strconcat("--fast-compile --junit red.xml ", selection, NULL);
    g_autoptr(finished) run = run_with(true, arguments);
    assert_status(run, 1);
}

static finished *repeat(bool faulty, const char *more) {
    g_autofree char *arguments = g_strconcat("--failed red.xml --junit report.xml ", more, NULL);
    return run_with(faulty, arguments);
}

static const char *of_red_report(const char *expression) {
    return harness_xpath(harness_scratch("red.xml"), expression);
}

static void assert_same_cases(void) {
    assert_string_equal(trial_value("count(//testcase)"), of_red_report("count(//failure)"));
    assert_string_equal(trial_value("//property[@name = 'digest']/@value"),
                        of_red_report("//testcase[failure]//property[@name = 'digest']/@value"));
}

static void edit_red_report(const char *before, const char *after) {
    harness_write("red.xml",
                  harness_replace(harness_read(harness_scratch("red.xml")), before, after));
}

TEST(it_runs_the_same_cases_of_the_red_tests_on_the_same_device) {
    make_red_report("--tier standard --seed 7 --as-device Mali-T628 --test " RED "," GREEN);
    g_autoptr(finished) still = repeat(true, "");
    assert_status(still, 1);
    assert_same_cases();
    assert_contains(still->out, "Mali-T628");
    g_autoptr(finished) mended = repeat(false, "--baseline red.xml");
    assert_status(mended, 0);
    assert_contains(mended->out, "1 fixed");
}

TEST(a_test_that_only_a_named_routine_has_is_found) {
    make_red_report("--routine ddot --test '*.offsets'");
    g_autoptr(finished) run = repeat(true, "");
    assert_status(run, 1);
    assert_same_cases();
}

TEST(a_tuners_set_comes_from_the_report) {
    harness_write("xaxpy.json", "{\"kernel_family\": \"xaxpy\", \"precision\": \"64\", "
                                "\"best_parameters\": \"PRECISION=64 VW=8 WGS=128 WPT=8\"}");
    make_red_report("--tuning xaxpy.json --test 'tuning.*.daxpy.*'");
    g_autoptr(finished) still = repeat(true, "");
    assert_status(still, 1);
    assert_contains(still->out, "tuning.direct.daxpy.xaxpy_8_128_8");
    g_autoptr(finished) mended = repeat(false, "");
    assert_status(mended, 0);
}

TEST(own_cases_that_the_report_lacks_keep_it_from_passing) {
    harness_write("calls.txt", "daxpy n=3\ndaxpy n=5\nsaxpy n=3\n");
    make_red_report("--cases calls.txt");
    g_autoptr(finished) still = repeat(true, "");
    assert_status(still, 1);
    assert_contains(still->out, "your own calls went wrong");
    g_autoptr(finished) in_part = repeat(false, "");
    assert_status(in_part, 2);
    assert_contains(in_part->out, "More cases failed than the report holds");
    g_autoptr(finished) whole = repeat(false, "--cases calls.txt");
    assert_status(whole, 0);
    assert_string_equal(trial_value("count(//testcase)"), "1");
}

TEST(a_defect_of_fail_on_stays_a_failure) {
    make_red_report("--test numeric.direct.saxpy.unread --fail-on zero-alpha-reads-input");
    g_autoptr(finished) run = repeat(false, "");
    assert_status(run, 1);
}

TEST(an_earlier_releases_failing_case_runs_too) {
    static const char *const reports[] = {"release-3adaddc/merged.xml", "release-a12e7b5/run.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_autofree char *path =
            g_build_filename(CONFORM_SOURCE_DIR, "tests", "reports", reports[i], NULL);
        g_autoptr(GRegex) skipped = g_regex_new("(</?)skipped\\b", 0, 0, NULL);
        g_autofree char *text =
            g_regex_replace(skipped, harness_read(path), -1, 0, "\\1failure", 0, NULL);
        harness_write("red.xml", text);
        edit_red_report("value=\"known_defect\"", "value=\"failed\"");
        g_autoptr(finished) run = repeat(false, "--no-known-defects --clblast " REAL_LIBRARY);
        assert_status(run, 1);
        assert_contains(run->out, "another release wrote the report");
        assert_string_not_equal(
            trial_value("count(//testcase[contains(@name, '_recorded')]/failure)"), "0");
    }
}

TEST(what_it_cannot_repeat_is_status_2) {
    static const char *const edits[][3] = {
        {"daxpy", "dnosuch", "does not tell how to repeat numeric.direct.dnosuch.offsets"},
        {"name=\"device", "name=\"other", "ended before it had chosen any test"},
        {"name=\"jobs\"", "name=\"command\"", "only those of `run` can be repeated"},
        {"name=\"clblast\" value=\"", "name=\"clblast\" value=\"" STAND_IN "\" was=\"",
         "name the one to test with --clblast"},
        {"<property name=\"device\" ",
         "<property name=\"device\" value=\"A card\"/><property name=\"device_type\" "
         "value=\"GPU\"/><property name=\"was\" ",
         "A card, which this machine lacks"},
    };
    make_red_report("--test " RED);
    const char *whole = harness_read(harness_scratch("red.xml"));
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        harness_write("red.xml", harness_replace(whole, edits[i][0], edits[i][1]));
        g_autoptr(finished) run = repeat(false, "");
        assert_status(run, 2);
        assert_contains(*run->err ? run->err : run->out, edits[i][2]);
    }
}

TEST(without_a_red_test_nothing_runs_and_the_report_stays) {
    g_autoptr(finished) green = run_with(false, "--test " GREEN);
    const char *before = harness_read(harness_scratch("clblast-conform.xml"));
    g_autoptr(finished) run = run_with(false, "--failed clblast-conform.xml");
    assert_status(run, 0);
    assert_contains(run->out, "NOTHING TO REPEAT: no test was red in clblast-conform.xml");
    assert_string_equal(harness_read(harness_scratch("clblast-conform.xml")), before);
    g_autoptr(finished) again = run_with(false, "--failed clblast-conform-again.xml");
    assert_status(again, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_the_same_cases_of_the_red_tests_on_the_same_device),
        cmocka_unit_test(a_test_that_only_a_named_routine_has_is_found),
        cmocka_unit_test(a_tuners_set_comes_from_the_report),
        cmocka_unit_test(own_cases_that_the_report_lacks_keep_it_from_passing),
        cmocka_unit_test(a_defect_of_fail_on_stays_a_failure),
        cmocka_unit_test(an_earlier_releases_failing_case_runs_too),
        cmocka_unit_test(what_it_cannot_repeat_is_status_2),
        cmocka_unit_test(without_a_red_test_nothing_runs_and_the_report_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
