/* `compare`, where the reports say which cases failed in which way. */
#include "comparison.h"

#include "sample_runs.h"

/* The baseline's library is "old". */
typedef struct {
    const char *before, *listed_before, *library, *after, *listed_after, *change;
} row;

static void assert_change(const report *before, const report *after, const char *word,
                          const row *about) {
    g_autoptr(comparison) found = comparison_new(before, after);
    change_kind kind = ((change *)found->changes->pdata[0])->kind;
    if (!g_str_equal(change_words[kind], word))
        fail_msg("'%s' [%s] then '%s' [%s] on %s is %s, not %s", about->before,
                 about->listed_before, about->after, about->listed_after, about->library,
                 change_words[kind], word);
    assert_int_equal(sample_status(before, after), change_is_red(kind));
}

static void assert_rows(const row *rows, size_t count, bool released) {
    for (const row *each = rows; each < rows + count; each++) {
        g_autoptr(report) before = sample_run("old", each->before, each->listed_before),
                          after = sample_run(each->library, each->after, each->listed_after),
                          stored = released ? sample_as_released(before) : NULL;
        assert_change(released ? stored : before, after, each->change, each);
    }
}

TEST(on_the_same_cases_every_new_failure_is_a_regression) {
    static const row rows[] = {
        {"a=nan/y@0,1:x", "x", "new", "a=nan/y@0,1:x", "x", "still_failing"},
        {"a=nan/y@0,1:x", "x", "new", "a=crash/@0,1", "x", "regression"},
        {"a=nan/y@0,1:x", "x", "new", "a=crash/@0,1", "", "regression"},
        {"a=nan/y@0,1:x", "x", "new", "a=value/y@0,1:x", "x", "regression"},
        {"a=nan/y@0,1:x", "x", "new", "a=nan/y@0,1:x+nan/x@0:x", "x", "regression"},
        {"a=status/-30@0:x", "x", "new", "a=status/-5@0", "", "regression"},
        {"a=crash/@0:x", "x", "new", "a=value/y@0", "x", "regression"},
        {"a=nan/y@0,1:x", "x", "new", "a=nan/y@0,1,2:x", "x", "regression"},
        {"a=nan/y@0,1:x", "x", "new", "a=nan/y@0:x", "x", "still_failing"},
        {"a=", "x", "old", "a=nan/y@3:x", "x", "regression"},
        {"a=value/y@0", "", "new", "a=value/y@0,3", "", "regression"},
        {"a=value/y@0", "", "new", "a=value/y@0+overwrite/x@0", "", "regression"},
        {"a=crash/@0", "", "new", "a=value/y@0", "", "still_failing"},
        {"a=crash/@0", "", "new", "a=value/y@0,1", "", "regression"},
        {"a=nan/y@0,1:x", "x", "new", "a=nan/y@0,1", "", "still_failing"},
        {"a=nan/y@0,1", "", "new", "a=nan/y@0,1:x", "x", "still_failing"},
    };
    assert_rows(rows, G_N_ELEMENTS(rows), false);
}

TEST(a_failure_that_its_entry_no_longer_explains_is_a_regression) {
    static const row rows[] = {
        {"a=value/y@0,1:x", "x", "new", "a=value/y@0,1", "x", "regression"},
        {"a=value/y@0,1:x", "x", "new", "a=value/y@0:x+value/y@1", "x", "regression"},
        {"a=value/y@0:x", "x*", "new", "a=value/y@0", "x*", "regression"},
        {"a=value/y@0,1:x", "x", "new", "a=value/y@0,1", "", "still_failing"},
    };
    assert_rows(rows, G_N_ELEMENTS(rows), false);
}

TEST(a_defect_that_is_no_race_can_be_fixed) {
    static const row rows[] = {
        {"a=value/y@0:x", "x~", "new", "a=", "x", "fixed"},
        {"a=value/y@0:x", "x%", "new", "a=", "x%", "fixed"},
        {"a=value/y@0:x", "x%", "new", "a'=", "x%", "inconclusive"},
        {"a=value/y@0:x", "x*", "new", "a=", "x*", "fixed"},
        {"a=", "x*", "new", "a=value/y@0:x", "x*", "regression"},
        {"a=value/y@0:x", "x*", "new", "a=crash/@0:x", "x*", "inconclusive"},
        {"a=value/y@0:x b=nan/y@0:x", "x*", "new", "a= b=nan/y@0:x", "x*", "inconclusive"},
    };
    assert_rows(rows, G_N_ELEMENTS(rows), false);
}

TEST(what_the_first_release_could_not_see_is_newly_covered) {
    static const row rows[] = {{.after = "a=overread/x@0:x", .change = "newly_covered"},
                               {.after = "a=overread/x@0", .change = "new_failure"},
                               {.after = "a=overwrite/x@0:x", .change = "regression"}};
    g_autoptr(report) before = sample_run("old", "a=", "x");
    sample_set(sample_first_suite(before), "clblast_conform_version", "0.1.0");
    g_autoptr(report) stored = sample_as_released(before);
    for (const row *each = rows; each < rows + G_N_ELEMENTS(rows); each++) {
        g_autoptr(report) after = sample_run("new", each->after, "x");
        assert_change(stored, after, each->change, each);
    }
}

TEST(a_fix_counts_beside_another_failure) {
    static const row rows[] = {
        {"a=nan/y@0:x+nan/y@1:y", "x y", "new", "a=nan/y@1:y", "x y", "fixed"},
        {"a=nan/y@0:x+value/y@1", "x", "new", "a=nan/y@0:x", "x", "fixed"},
        {"a=nan/y@0:x+value/y@1", "x", "new", "a=value/y@1", "", "fixed"},
        {"a=value/i@0:x", "x y", "new", "a=value/i@0:y", "y", "fixed"},
        {"a=value/i@0:x", "x y", "old", "a=value/i@0:y", "y", "still_failing"},
        {"a=nan/y@0:x+nan/y@1:y", "x y", "new", "a=nan/y@0+nan/y@1:y", "y", "still_failing"},
        {"a=nan/y@0:x+nan/y@1:y", "x y", "new", "a=nan/y@1,2:y", "y", "regression"},
    };
    assert_rows(rows, G_N_ELEMENTS(rows), false);
}

TEST(intermittent_defects_do_not_flap) {
    static const row rows[] = {
        {"a=", "x~", "new", "a=crash/@0:x", "x~", "inconclusive"},
        {"a=crash/@0:x", "x~", "new", "a=", "x~", "inconclusive"},
        {"a=nan/y@0:x", "x~", "new", "a=nan/y@1,2:x", "x~", "still_failing"},
        {"a=nan/y@0:x", "x~", "new", "a=value/y@0:x", "x~", "inconclusive"},
        {"a=nan/y@0:x+value/y@1:y", "x~ y", "new", "a=value/y@1:y", "x~ y", "still_failing"},
        {"a=nan/y@0:x", "x~", "new", "a=crash/@0", "x~", "regression"},
        {"a=", "", "new", "a=nan/y@0:x", "x~", "regression"},
        {"a=", "x~!", "new", "a=nan/y@0:x", "x~", "regression"},
        {"a=nan/y@0:x", "x~", "new", "a=", "", "fixed"},
        {"a=nan/y@0:x", "x~", "new", "a=", "x~!", "fixed"},
    };
    assert_rows(rows, G_N_ELEMENTS(rows), false);
}

TEST(on_other_cases_a_defect_is_newly_covered_unless_the_baseline_is_free_of_it) {
    static const row rows[] = {
        {"a=", "x?", "old", "a'=nan/y@0:x", "x", "newly_covered"},
        {"a=", "x", "old", "a'=nan/y@0:x", "x", "newly_covered"},
        {"a=", "x?", "new", "a'=nan/y@0:x", "x", "newly_covered"},
        {"a=nan/y@0:x", "x y?", "new", "a'=nan/y@0:x+nan/y@1:y", "x y", "newly_covered"},
        {"a=nan/y@0:x", "x", "new", "a'=nan/y@2,3:x", "x", "still_failing"},
        {"a=", "", "new", "a'=nan/y@0:x", "x", "regression"},
        {"a=", "x!", "new", "a'=nan/y@0:x", "x", "regression"},
        {"a=", "x", "new", "a'=nan/y@0:x", "x", "regression"},
        {"a=", "", "new", "a'=value/y@0", "", "regression"},
        {"a=nan/y@0:x", "x", "new", "a'=crash/@0", "x", "regression"},
        {"a=nan/y@0:x", "x", "new", "a'=nan/y@0", "x", "regression"},
        {"a=nan/y@0:x", "x", "new", "a'=nan/y@0", "", "still_failing"},
        {"a=nan/y@0:x", "x", "new", "a'=", "x", "fixed"},
        {"a=nan/y@0:x", "x", "new", "a'=", "x?", "inconclusive"},
        {"a=value/y@0", "", "old", "a'=", "", "inconclusive"},
    };
    assert_rows(rows, G_N_ELEMENTS(rows), false);
}

TEST(a_released_baseline_is_judged_by_verdicts) {
    static const row rows[] = {
        {"a=", "", "old", "a=nan/y@0:x", "x", "newly_covered"},
        {"a=nan/y@0:x", "x", "old", "a'=nan/y@0:x+value/y@1:y", "x y", "newly_covered"},
        {"a=nan/y@0:x", "x", "old", "a'=nan/y@1", "", "still_failing"},
        {"a=", "", "old", "a=value/y@0", "", "regression"},
        {"a=nan/y@0:x", "x", "old", "a=crash/@0", "x", "regression"},
        {"a=", "x", "new", "a=nan/y@0:x", "x", "regression"},
        {"a=nan/y@0:x", "x", "new", "a=nan/y@0:x+value/y@1:y", "x y", "regression"},
        {"a=nan/y@0:x", "x", "new", "a=crash/@0", "x", "regression"},
        {"a=nan/y@0:x", "x", "new", "a=nan/y@0", "", "still_failing"},
        {"a=nan/y@0:x", "x", "new", "a=nan/y@1", "", "regression"},
        {"a=nan/y@0:x+nan/y@1:y", "x y", "new", "a=nan/y@1:y", "y", "fixed"},
        {"a=", "x~", "new", "a=crash/@0:x", "x~", "newly_covered"},
        {"a=nan/y@0:x", "x", "new", "a=crash/@0", "", "regression"},
    };
    assert_rows(rows, G_N_ELEMENTS(rows), true);
}

static finished *compare(const report *before, const report *after) {
    return harness_conform(NULL, WORDS("compare", sample_save(before, "old.xml"),
                                       sample_save(after, "new.xml"), "--junit", "changes.xml"));
}

static const char *changes(const char *expression) {
    return harness_xpath(harness_scratch("changes.xml"), expression);
}

TEST(a_released_baseline_of_another_library_should_be_run_again) {
    g_autoptr(report) run = sample_run("old", "a=", ""), before = sample_as_released(run),
                      same = sample_run("old", "a=nan/y@0:x", "x"),
                      other = sample_run("new", "a=", "");
    g_autoptr(finished) on_same = compare(before, same), on_other = compare(before, other);
    assert_status(on_same, 0);
    assert_contains(on_same->out,
                    "cases that the baseline never ran (1):\n  - 1 test: x\n    Summary of x.\n");
    assert_contains(on_same->out, "\nNo regressions.\n");
    assert_contains(
        on_same->out,
        "NO REGRESSION: 0 fixed, 0 still failing; 1 with known defects in newly covered cases.\n");
    assert_status(on_other, 0);
    assert_contains(on_other->out,
                    "other cases than in the baseline; run it again for an exact comparison");
}

TEST(an_unlisted_failure_is_red_though_the_baseline_lacks_its_test) {
    g_autoptr(report) before = sample_run("old", "a=", ""),
                      after = sample_run("new", "a= b=value/y@0", "");
    g_autoptr(finished) run = compare(before, after);
    assert_status(run, 1);
    assert_contains(run->out,
                    "FAILED: 1 test went wrong, and the baseline has no result that excuses that.");
    assert_lacks(run->out, "No regressions");
    assert_string_equal(changes("//testcase[failure]/@name"), "b");
}

TEST(no_baseline_excuses_a_call_of_the_users_own) {
    g_autoptr(report) both = sample_run("old", "a=value/y@0", "");
    assert_int_equal(sample_status(both, both), 0);
    sample_test(both, 0)->own_calls = true;
    g_autoptr(finished) run = compare(both, both);
    assert_status(run, 1);
    assert_contains(run->out, "value in case 0");
}

TEST(cases_that_the_baseline_did_not_reach_are_new) {
    static const row about = {"a=crash/@0:x", "x y", "new", "a=crash/@0:x+nan/y@3:y", "x y"};
    g_autoptr(report) ended = sample_run("old", about.before, "x y"),
                      whole = sample_run("new", about.after, "x y");
    sample_test(ended, 0)->reached = 1;
    assert_change(ended, whole, "newly_covered", &about);
    assert_change(whole, ended, "still_failing", &about);
}

TEST(a_test_that_passes_with_less_is_lost_coverage) {
    static const row about = {"a=", "", "new", "a=", ""};
    g_autoptr(report) before = sample_run("old", "a=", ""), fewer = sample_run("new", "a=", ""),
                      stub = sample_run("new", "a=", "");
    sample_test(fewer, 0)->cases--;
    assert_change(before, fewer, "now_skipped", &about);
    g_autoptr(report) wrong = sample_run("old", "a=value/y@3", "");
    assert_change(wrong, fewer, "now_skipped", &about);
    sample_test(stub, 0)->unimplemented = true;
    assert_change(before, stub, "now_skipped", &about);
    assert_change(stub, stub, "unchanged", &about);
}

TEST(a_crash_that_no_failure_records_is_still_a_regression) {
    static const row about = {"a=nan/y@0:x", "x", "new", "a=nan/y@0:x", "x"};
    g_autoptr(report) before = sample_run("old", about.before, "x"),
                      after = sample_run("new", about.after, "x");
    sample_test(after, 0)->verdict = VERDICT_ERROR;
    assert_change(before, after, "regression", &about);
}

TEST(a_regression_comes_with_its_own_reproducer) {
    g_autoptr(report) before = sample_run("old", "a=nan/y@0:x b=value/y@1 c=value/y@1", "x"),
                      after = sample_run(
                          "new", "a=nan/y@0:x+value/y@2:y b=value/y@1+overwrite/x@3 c=value/y@1",
                          "x y");
    for (guint i = 0; i < 3; i++)
        sample_test(after, i)->smallest = g_strdup("saxpy shrunk");
    g_autoptr(finished) run = compare(before, after);
    assert_status(run, 1);
    assert_contains(run->out,
                    "with 'value' in 1 case that did not have it)\n      clblast-conform replay "
                    "'saxpy n=2 seed=1' --binding direct\n      value in case 2\n");
    assert_contains(run->out,
                    "replay 'saxpy n=3 seed=1' --binding direct\n      overwrite in case 3\n");
    assert_lacks(run->out, "shrunk");
    assert_lacks(run->out, "the same build");
    assert_lacks(run->out, "No regressions");
    assert_contains(changes("//testcase[@name='a']/failure"), "replay 'saxpy n=2 seed=1'");
    assert_lacks(changes("//testcase[@name='a']/failure"), "case 0");
}

TEST(a_test_counts_under_each_of_its_defects) {
    g_autoptr(report) before =
                          sample_run("old", "a=nan/y@0:x+nan/y@1:y+nan/y@2:z b=nan/y@0:y", "x y z"),
                      after = sample_run("new", "a=nan/y@2:z b=", "z");
    g_autoptr(finished) run = compare(before, after);
    assert_status(run, 0);
    assert_contains(run->out, "Fixed (2):\n  - 1 test: x\n  - 2 tests: y\n");
    assert_contains(run->out,
                    "NO REGRESSION: 2 fixed (1 with another failure left), 0 still failing.");
}

TEST(the_defects_of_only_one_library_are_named) {
    g_autoptr(report) before = sample_run("old", "a=nan/y@0:gone b=nan/y@0:claimed",
                                          "gone both? claimed exposed!"),
                      after = sample_run("new", "a= b=nan/y@0 c=nan/y@0:exposed",
                                         "both? added? harmless! exposed");
    g_autoptr(finished) run = compare(before, after);
    assert_contains(run->out,
                    "the baseline has, and this library has not:\n  - Summary of gone. [gone]\n\n");
    assert_contains(run->out, "this library has, and the baseline has not:\n  - Summary of "
                              "added. [added]\n  - Summary of exposed. [exposed]\n\n");
}

TEST(a_defect_that_a_crash_hides_or_that_was_tried_elsewhere_is_not_gone) {
    g_autoptr(report) before = sample_run("old", "a=nan/y@0:x b=", "x");
    static const struct {
        const char *tests;
        guint gone;
    } rows[] = {{"a=crash/@0 b=", 0}, {"b=", 0}, {"a= b=", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(report) after = sample_run("new", rows[i].tests, "x");
        g_autoptr(comparison) found = comparison_new(before, after);
        assert_int_equal(found->defects->len, rows[i].gone);
    }
}

TEST(a_longer_list_is_no_new_defect_of_the_library) {
    g_autoptr(report) before = sample_run("old", "a=", ""),
                      after = sample_run("new", "a=", "listed? since?");
    sample_set(sample_first_suite(after), PROPERTY_DEFECTS_DIGEST, "longer");
    sample_record(after, "since")->since = g_strdup("1.7.0");
    g_autoptr(comparison) found = comparison_new(before, after);
    assert_int_equal(found->defects->len, 1);
    assert_string_equal(g_array_index(found->defects, defect_change, 0).record->id, "since");
}

TEST(what_the_user_asked_for_is_red_without_a_regression) {
    static const struct {
        const char *property, *value, *said, *failures;
        int status;
    } rows[] = {
        {PROPERTY_FAIL_ON, "y,x", "FAILED: a defect that --fail-on names showed in 1 test.", "1",
         1},
        {PROPERTY_FAIL_ON, "y", "--fail-on names y, which was not tried", "0", 0},
        {PROPERTY_HARMFUL_TUNING, "t.json breaks SSYRK", "HARMFUL TUNING: t.json breaks SSYRK", "1",
         1},
        {PROPERTY_UNMET, "saxpi is absent", "NOT RUN: saxpi is absent", "0", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(report) both = sample_run("old", "a=nan/y@0:x", "x y?");
        sample_test(both, 0)->verdict = VERDICT_FAILED;
        sample_set(sample_first_suite(both), rows[i].property, rows[i].value);
        g_autoptr(finished) run = compare(both, both);
        assert_status(run, rows[i].status);
        assert_contains(run->out, rows[i].said);
        assert_contains(run->out, "old (the same build)\n");
        assert_int_equal(g_strrstr(run->out, "NO REGRESSION") != NULL, rows[i].status == 0);
        assert_string_equal(changes("/*/@failures"), rows[i].failures);
    }
}

TEST(an_unfinished_baseline_excuses_no_failure) {
    g_autoptr(report) before = sample_report("a=passed b=not_run"),
                      after = sample_report("a=passed b=failed");
    g_autoptr(finished) run = compare(before, after);
    assert_status(run, 1);
    assert_contains(run->out, "the earlier run ended with 1 test not run");
    assert_string_equal(changes("/*/@failures"), "1");
}

TEST(narrowing_a_baseline_does_not_hide_its_missing_shard) {
    g_autoptr(report) before = sample_report("a=passed c=passed"),
                      after = sample_report("a=passed b=failed");
    suite_add_result(sample_first_suite(before), "merge.all.shard_2_of_2.present");
    sample_set(sample_first_suite(after), "selection", "--test a,b");
    assert_int_equal(comparison_narrow_baseline(before, after), 1);
    g_autoptr(comparison) found = comparison_new(before, after);
    assert_contains(found->differences->pdata[found->differences->len - 1],
                    "ended with 1 test not run");
    assert_int_equal(sample_status(before, after), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_same_cases_every_new_failure_is_a_regression),
        cmocka_unit_test(a_failure_that_its_entry_no_longer_explains_is_a_regression),
        cmocka_unit_test(a_defect_that_is_no_race_can_be_fixed),
        cmocka_unit_test(what_the_first_release_could_not_see_is_newly_covered),
        cmocka_unit_test(a_fix_counts_beside_another_failure),
        cmocka_unit_test(intermittent_defects_do_not_flap),
        cmocka_unit_test(
            on_other_cases_a_defect_is_newly_covered_unless_the_baseline_is_free_of_it),
        cmocka_unit_test(a_released_baseline_is_judged_by_verdicts),
        cmocka_unit_test(a_released_baseline_of_another_library_should_be_run_again),
        cmocka_unit_test(an_unlisted_failure_is_red_though_the_baseline_lacks_its_test),
        cmocka_unit_test(no_baseline_excuses_a_call_of_the_users_own),
        cmocka_unit_test(cases_that_the_baseline_did_not_reach_are_new),
        cmocka_unit_test(a_test_that_passes_with_less_is_lost_coverage),
        cmocka_unit_test(a_crash_that_no_failure_records_is_still_a_regression),
        cmocka_unit_test(a_regression_comes_with_its_own_reproducer),
        cmocka_unit_test(a_test_counts_under_each_of_its_defects),
        cmocka_unit_test(the_defects_of_only_one_library_are_named),
        cmocka_unit_test(a_defect_that_a_crash_hides_or_that_was_tried_elsewhere_is_not_gone),
        cmocka_unit_test(a_longer_list_is_no_new_defect_of_the_library),
        cmocka_unit_test(what_the_user_asked_for_is_red_without_a_regression),
        cmocka_unit_test(an_unfinished_baseline_excuses_no_failure),
        cmocka_unit_test(narrowing_a_baseline_does_not_hide_its_missing_shard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
