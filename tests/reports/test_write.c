/* The JUnit writer and the console. */
#include "junit.h"

#include "sample_runs.h"

#include <locale.h>
#include <string.h>
#include <sys/stat.h>

#define EVERY_VERDICT "a=passed b=failed c=error d=known_defect:x e=skipped f=not_run"

static void replace_text(char **slot, const char *text) {
    g_free(*slot);
    *slot = g_strdup(text);
}

TEST(counts_are_true) {
    g_autoptr(report) made = sample_report(EVERY_VERDICT);
    sample_suite(made, "Other", "a=failed");
    const char *path = sample_save(made, "counts.xml");
    assert_string_equal(
        harness_xpath(path, "concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped)"), "7222");
    assert_string_equal(harness_xpath(path, "concat(count(//testcase), count(//failure), "
                                            "count(//error), count(//skipped))"),
                        "7222");
    assert_string_equal(harness_xpath(path, "concat(/*/*[2]/@tests, /*/*[2]/@failures)"), "11");
    assert_string_equal(harness_xpath(path, "//testcase[@name='b']/@classname"),
                        "numeric.direct.saxpy");
}

TEST(the_text_stands_twice_after_the_replay_command) {
    g_autoptr(report) made = sample_report("a=failed");
    const char *path = sample_save(made, "text.xml"), *body = harness_xpath(path, "//failure");
    assert_string_equal(body, harness_xpath(path, "//failure/@message"));
    assert_true(
        g_str_has_prefix(body, "clblast-conform replay 'saxpy n=9' --binding direct\n1 of"));
}

TEST(outside_text_stays_text) {
    g_autoptr(report) made = report_new();
    sample_suite(made, "<a b=\"&\">]]>", "a=failed");
    replace_text(&sample_test(made, 0)->text, "</failure>\x1b[2J\x01\xff\xef\xbf\xbf\xc2\x9b é");
    const char *path = sample_save(made, "outside.xml");
    assert_string_equal(harness_xpath(path, "//property[@name='device']/@value"), "<a b=\"&\">]]>");
    assert_contains(harness_xpath(path, "//failure"), "</failure>�[2J���� é");
}

TEST(times_have_a_point_in_any_locale) {
    g_autoptr(finished) built = NULL;
    g_autofree char *localedef = g_find_program_in_path("localedef");
    harness_write("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\n"
                               "END LC_NUMERIC\n");
    if (localedef)
        built = harness_run(NULL, WORDS(localedef, "-c", "-i", "comma.txt", "./comma"));
    g_setenv("LOCPATH", harness_scratch(""), true);
    if (!setlocale(LC_NUMERIC, "comma")) {
        print_message("localedef cannot make a locale with a decimal comma here\n");
        skip();
    }
    g_autoptr(report) made = sample_report("a=passed");
    sample_test(made, 0)->seconds = 1234.5;
    sample_test(made, 0)->error_fraction = 0.25;
    const char *path = sample_save(made, "times.xml");
    g_autoptr(report) read = junit_read(path, NULL);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(harness_xpath(path, "//testcase/@time"), "1234.500");
    assert_true(read && sample_test(read, 0)->error_fraction == 0.25);
}

/* As many as docs/reports.md promises, each with a build log whose characters need escaping. */
TEST(twelve_thousand_failures_fit_gitlab) {
    g_autoptr(report) made = sample_report("");
    g_autoptr(GString) log = g_string_new(NULL);
    while (log->len < 5000)
        g_string_append(log, "<kernel>:1:2: error: expected \"x\" & got '>'\n");
    g_autofree char *arguments = g_strnfill(300, 'n');
    for (unsigned i = 0; i < 12000; i++) {
        g_autofree char *id = g_strdup_printf("numeric.direct.sgemmstridedbatched.aspect%u", i);
        test_result *result = suite_add_result(sample_first_suite(made), id);
        result->verdict = VERDICT_FAILED;
        result->text = g_strdup(log->str);
        result->cause = g_strdup("wrong values in CopyPadMatrix,Xgemm,CopyMatrix");
        result->replay = g_strconcat("clblast-conform replay ", arguments, NULL);
        test_failure *failure = result_failure(result, "status", "-11", NULL);
        failure->first_case = g_strdup(arguments);
        failure->replay = g_strdup(result->replay);
        failure->text = g_strdup(log->str);
        for (guint position = 0; position < 20; position++)
            g_array_append_val(failure->cases, position);
    }
    const char *path = sample_save(made, "large.xml");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_in_range(status.st_size, 1, 30000000);
    g_autoptr(report) read = junit_read(path, NULL);
    assert_non_null(read);
    assert_string_equal(sample_test(read, 11999)->replay, sample_test(made, 0)->replay);
    assert_true(g_str_has_suffix(sample_test(read, 11999)->text, " [cut]"));
}

TEST(the_last_line_and_the_status_agree) {
    static const struct {
        const char *tests, *ending;
        int status;
    } rows[] = {
        {"a=passed b=skipped", "\nPASSED: nothing unexpected in 1 test. This set-up works.\n", 0},
        {"a=known_defect:x", "This set-up works, apart from known defects.\n", 0},
        {"a=passed b=failed c=error", "\nFAILED: 2 of 3 tests went wrong.\n", 1},
        {"a=passed b=not_run", "\nINCOMPLETE: 1 of 2 tests did not run, and 0 went wrong.\n", 1},
        {"a=skipped", "\nNOTHING COULD RUN: every selected test was skipped.\n", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(report) made = sample_report(rows[i].tests);
        assert_true(g_str_has_suffix(sample_summary(made, false), rows[i].ending));
        assert_int_equal(sample_status(NULL, made), rows[i].status);
    }
}

TEST(one_cause_is_one_finding_led_by_the_shrunk_test) {
    g_autoptr(report) made = sample_report("a=failed b=failed c=failed");
    sample_test(made, 1)->smallest = g_strdup("saxpy n=1");
    const char *text = sample_summary(made, false);
    assert_contains(text, "1) FAIL numeric.direct.saxpy.b\n");
    assert_contains(text, "2 more with this cause");
    assert_lacks(text, "2) ");
}

TEST(nothing_steers_the_terminal) {
    g_autoptr(report) made = report_new();
    sample_suite(made, "Card\x1b]0;title\a", "a=failed");
    replace_text(&sample_test(made, 0)->text, "log\r\x1b[2J\xc2\x9b");
    const char *text = sample_summary(made, false);
    assert_null(strpbrk(text, "\x1b\a\r\x9b"));
    assert_contains(text, "[2J");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_true),
        cmocka_unit_test(the_text_stands_twice_after_the_replay_command),
        cmocka_unit_test(outside_text_stays_text),
        cmocka_unit_test(times_have_a_point_in_any_locale),
        cmocka_unit_test(twelve_thousand_failures_fit_gitlab),
        cmocka_unit_test(the_last_line_and_the_status_agree),
        cmocka_unit_test(one_cause_is_one_finding_led_by_the_shrunk_test),
        cmocka_unit_test(nothing_steers_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
