#include "comparison.h"

#include "samples.h"

#include <string.h>

static change_kind kind_between(const report *before, const report *after) {
    g_autoptr(comparison) found = comparison_new(before, after);
    assert_int_equal(found->changes->len, 1);
    change_kind kind = ((change *)found->changes->pdata[0])->kind;
    bool red = kind == CHANGE_REGRESSION || kind == CHANGE_VANISHED || kind == CHANGE_NOW_SKIPPED ||
               kind == CHANGE_NEW_FAILURE,
         nothing_ran = report_tally(after).of[VERDICT_SKIPPED] == report_tally(after).tests;
    assert_int_equal(sample_status(before, after), red ? 1 : nothing_ran ? 2 : 0);
    return kind;
}

TEST(every_change_of_verdict) {
    static const char *const rows[][3] = {
        {"a=passed", "a=passed", "unchanged"},
        {"a=passed", "a=failed", "regression"},
        {"a=passed", "a=error", "regression"},
        {"a=passed", "a=known_defect:x", "regression"},
        {"a=known_defect:x", "a=known_defect:x,y", "regression"},
        {"a=known_defect:x", "a=known_defect:y", "regression"},
        {"a=known_defect:x", "a=failed:x", "regression"},
        {"a=failed:x", "a=failed:x,y", "regression"},
        {"a=failed", "a=error", "regression"},
        {"a=known_defect:x,y", "a=known_defect:y", "fixed"},
        {"a=known_defect:x", "a=failed", "still_failing"},
        {"a=failed", "a=known_defect:x", "still_failing"},
        {"a=failed", "a=failed", "still_failing"},
        {"a=error", "a=failed", "still_failing"},
        {"a=failed", "a=passed", "fixed"},
        {"a=known_defect:x", "a=passed", "fixed"},
        {"a=passed", "a=skipped", "now_skipped"},
        {"a=failed", "a=skipped", "now_skipped"},
        {"a=passed", "a=not_run", "now_skipped"},
        {"a=not_run", "a=not_run", "now_skipped"},
        {"a=passed", "", "vanished"},
        {"a=skipped", "", "unchanged"},
        {"a=skipped", "a=skipped", "unchanged"},
        {"", "a=passed", "appeared"},
        {"a=skipped", "a=known_defect:x", "newly_covered"},
        {"a=skipped", "a=failed", "new_failure"},
        {"", "a=error", "new_failure"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(report) before = sample_report(rows[i][0]), after = sample_report(rows[i][1]);
        const char *found = change_words[kind_between(before, after)];
        if (!g_str_equal(found, rows[i][2]))
            fail_msg("'%s' then '%s' is %s, not %s", rows[i][0], rows[i][1], found, rows[i][2]);
    }
}

TEST(another_case_failing_in_place_of_a_known_defect_is_a_regression) {
    g_autoptr(report) before = sample_report("a=known_defect:x"), after = sample_report("a=failed");
    const test_failure *failure = sample_test(after, 0)->failures->pdata[0];
    *strchr(failure->first_case, '9') = '8';
    assert_int_equal(kind_between(before, after), CHANGE_REGRESSION);
}

TEST(only_a_marked_loss_of_accuracy_is_reported) {
    static const double rows[][3] = {{0.1, 0.5, true},
                                     {0.1, 0.3, false},
                                     {0.0001, 0.005, false},
                                     {0, 0.2, true},
                                     {0.5, 0.1, false}};
    g_autoptr(report) before = sample_report("a=passed"), after = sample_report("a=passed");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        sample_test(before, 0)->error_fraction = rows[i][0];
        sample_test(after, 0)->error_fraction = rows[i][1];
        assert_int_equal(kind_between(before, after),
                         rows[i][2] != 0 ? CHANGE_LESS_ACCURATE : CHANGE_NONE);
    }
}

static finished *compare(const report *before, const report *after) {
    return harness_conform(NULL, WORDS("compare", sample_save(before, "old.xml"),
                                       sample_save(after, "new.xml"), "--junit", "changes.xml"));
}

TEST(devices_pair_by_name_and_a_lost_one_is_lost_coverage) {
    g_autoptr(report) before = sample_report("a=failed"), after = report_new();
    sample_suite(before, "Other", "a=passed");
    sample_suite(after, "Other", "a=passed");
    g_autoptr(finished) lost = compare(before, after);
    assert_status(lost, 1);
    assert_contains(lost->out, "only the earlier run has device 0:0 Card");
    assert_contains(lost->out, "COVERAGE LOST: 1 test no longer ran.");
    sample_suite(after, "Card", "a=failed");
    g_autoptr(finished) reordered = compare(before, after);
    assert_status(reordered, 0);
    assert_contains(reordered->out, "NO REGRESSION: 0 fixed, 1 still failing.");
}

TEST(differences_between_the_runs_are_said) {
    for (const char *const *name = WORDS("device", "driver", "tier", "seed"); *name; name++) {
        g_autoptr(report) before = sample_report("a=passed"), after = sample_report("a=passed");
        sample_set(sample_first_suite(after), *name, "another");
        g_autoptr(finished) run = compare(before, after);
        g_autofree char *said = g_strdup_printf("%s differs: %s, now another", *name,
                                                suite_property(sample_first_suite(before), *name));
        assert_status(run, 0);
        assert_contains(run->out, said);
    }
}

TEST(one_cause_is_one_regression_with_its_smallest_case) {
    g_autoptr(report) before = sample_report("a=passed b=passed c=known_defect:x d=passed"),
                      after =
                          sample_report("a=failed b=failed c=known_defect:x,y d=known_defect:y");
    sample_test(after, 1)->smallest = g_strdup("saxpy n=1 alpha=$(x)'");
    g_autoptr(finished) run = compare(before, after);
    assert_status(run, 1);
    assert_contains(run->out, "- 2 tests: wrong values in Xaxpy\n");
    assert_contains(run->out, "- 2 tests: y\n");
    assert_contains(run->out, "replay 'saxpy n=1 alpha=$(x)'\\''' --binding direct\n");
    assert_contains(run->out, "REGRESSED: 4 tests got worse, from 2 causes.");
}

TEST(the_junit_of_a_comparison_fails_what_got_worse) {
    g_autoptr(report) before = sample_report("a=passed b=failed c=passed d=failed"),
                      after = sample_report("a=known_defect:x b=failed d=passed");
    g_autoptr(finished) run = compare(before, after);
    const char *path = harness_scratch("changes.xml");
    assert_status(run, 1);
    assert_string_equal(harness_xpath(path, "concat(/*/@tests, /*/@failures, /*/@skipped)"), "421");
    assert_contains(harness_xpath(path, "//testcase[@name='a']/failure"),
                    "regression (before: passed");
    assert_contains(harness_xpath(path, "//testcase[@name='c']/failure"), "vanished");
    g_autoptr(finished) again = harness_conform(NULL, WORDS("compare", "old.xml", path));
    assert_status(again, 2);
    assert_contains(again->err, "the output of `compare`");
}

TEST(a_baseline_in_which_nothing_ran_proves_nothing) {
    g_autoptr(report) before = sample_report("a=not_run b=skipped"),
                      after = sample_report("a=failed");
    g_autoptr(finished) run = compare(before, after);
    assert_status(run, 2);
    assert_contains(run->err, "none of its tests ran");
}

TEST(no_input_is_overwritten) {
    g_autoptr(report) made = sample_report("a=passed");
    const char *path = sample_save(made, "kept.xml"), *text = sample_file_text(path);
    for (const char *const *option = WORDS("--junit", "--html"); *option; option++) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("compare", path, path, *option, "./kept.xml"));
        assert_status(run, 2);
        assert_string_equal(sample_file_text(path), text);
    }
    g_autoptr(finished) both =
        harness_conform(NULL, WORDS("compare", path, path, "--junit", "out", "--html", "./out"));
    assert_status(both, 2);
}

TEST(an_interrupted_run_is_incomplete_and_has_lost_no_coverage) {
    g_autoptr(report) before = sample_report("a=passed b=passed"),
                      after = sample_report("a=passed b=not_run");
    g_autoptr(finished) uninterrupted = compare(before, after);
    assert_contains(uninterrupted->out, "COVERAGE LOST");
    suite_add_property(after->suites->pdata[0], PROPERTY_INTERRUPTED, "yes");
    g_autoptr(finished) interrupted = compare(before, after);
    assert_status(interrupted, 1);
    assert_contains(interrupted->out, "INCOMPLETE: 1 of 2 tests did not run");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupted_run_is_incomplete_and_has_lost_no_coverage),
        cmocka_unit_test(every_change_of_verdict),
        cmocka_unit_test(another_case_failing_in_place_of_a_known_defect_is_a_regression),
        cmocka_unit_test(only_a_marked_loss_of_accuracy_is_reported),
        cmocka_unit_test(devices_pair_by_name_and_a_lost_one_is_lost_coverage),
        cmocka_unit_test(differences_between_the_runs_are_said),
        cmocka_unit_test(one_cause_is_one_regression_with_its_smallest_case),
        cmocka_unit_test(the_junit_of_a_comparison_fails_what_got_worse),
        cmocka_unit_test(a_baseline_in_which_nothing_ran_proves_nothing),
        cmocka_unit_test(no_input_is_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
