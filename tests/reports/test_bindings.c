/* What the console says about each binding. The tests go through the table, and name none. */
#include "binding_results.h"

#include "sample_runs.h"

#include <string.h>

#define ABSENCE "it is not installed"

/* Adds `count` tests of a routine through a binding. */
static void add_of(report *run, const char *subject, binding_id id, verdict outcome, unsigned count,
                   const char *text) {
    suite_result *suite = sample_first_suite(run);
    while (count--) {
        g_autofree char *name = g_strdup_printf("numeric.%s.%s.aspect%u", binding_words[id],
                                                subject, suite->results->len);
        test_result *result = suite_add_result(suite, name);
        result->verdict = outcome;
        result->text = g_strdup(text);
    }
}

static void add(report *run, binding_id id, verdict outcome, unsigned count, const char *text) {
    add_of(run, "saxpy", id, outcome, count, text);
}

static void add_absent(report *run, binding_id id, const char *reason) {
    suite_add_property(sample_first_suite(run), binding_property(binding_words[id], "skipped"),
                       reason);
    add(run, id, VERDICT_SKIPPED, 3, reason);
}

static unsigned occurrences(const char *text, const char *part) {
    unsigned count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

static const char *counts_line(binding_id id, const char *counts) {
    g_autofree char *line = g_strdup_printf("\n  %-6s %s\n", binding_words[id], counts);
    return g_intern_string(line);
}

TEST(each_binding_that_ran_has_its_own_counts) {
    g_autoptr(report) run = sample_report("");
    FOR_EACH_BINDING (id) {
        add(run, id, VERDICT_PASSED, id + 4, NULL);
        add(run, id, VERDICT_FAILED, id, NULL);
        add(run, id, VERDICT_KNOWN_DEFECT, id + 1, NULL);
        add(run, id, VERDICT_SKIPPED, id + 2, "no half precision");
    }
    suite_add_result(sample_first_suite(run), "merge.all.shard_2_of_2.present");
    const char *text = strstr(sample_summary(run, false), "Result:");
    FOR_EACH_BINDING (id) {
        g_autofree char *counts = g_strdup_printf(
            "%u passed, %u failed, %u with known defects, %u skipped", id + 4, id, id + 1, id + 2);
        assert_contains(text, counts_line(id, counts));
    }
}

TEST(crashes_and_tests_that_did_not_run_are_counted_too) {
    g_autoptr(report) run = sample_report("");
    add(run, 0, VERDICT_PASSED, 1, NULL);
    add(run, 1, VERDICT_ERROR, 2, NULL);
    add(run, 1, VERDICT_NOT_RUN, 3, NULL);
    assert_contains(sample_summary(run, false),
                    counts_line(1, "0 passed, 0 failed, 2 crashed or timed out, 0 with known "
                                   "defects, 0 skipped, 3 not run"));
}

TEST(one_binding_alone_has_no_line_of_counts) {
    g_autoptr(report) run = sample_report("");
    add(run, 0, VERDICT_PASSED, 2, NULL);
    add(run, 1, VERDICT_SKIPPED, 1, "no half precision");
    add(run, 1, VERDICT_NOT_RUN, 1, NULL);
    assert_int_equal(occurrences(sample_summary(run, false), " passed, "), 1);
    add(run, 1, VERDICT_PASSED, 1, NULL);
    assert_int_equal(occurrences(sample_summary(run, false), " passed, "), 3);
}

#define GRID_TITLE "\nWhat failed, against the bindings:\n"

TEST(routines_that_failed_stand_against_the_bindings) {
    g_autoptr(report) run = sample_report("");
    add_of(run, "zswap", 0, VERDICT_ERROR, 1, NULL);
    add_of(run, "saxpy", 0, VERDICT_PASSED, 3, NULL);
    add_of(run, "saxpy", 0, VERDICT_SKIPPED, 1, "too large");
    add_of(run, "saxpy", 1, VERDICT_PASSED, 1, NULL);
    add_of(run, "saxpy", 1, VERDICT_FAILED, 2, NULL);
    add_of(run, "scopy", 0, VERDICT_PASSED, 1, NULL);
    add_of(run, "scopy", 1, VERDICT_KNOWN_DEFECT, 1, NULL);
    const verdict others[] = {VERDICT_KNOWN_DEFECT, VERDICT_SKIPPED, VERDICT_NOT_RUN};
    const char *const subjects[] = {"sdot", "sgemm", "shad"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        add_of(run, subjects[i], 0, VERDICT_FAILED, 1, NULL);
        add_of(run, subjects[i], 1, others[i], 1, NULL);
    }
    g_autofree char *grid = g_strdup_printf(GRID_TITLE "         %-14s %s\n"
                                                       "  saxpy  passed         2/3 FAILED\n"
                                                       "  sdot   1/1 FAILED     known defect\n"
                                                       "  sgemm  1/1 FAILED     skipped\n"
                                                       "  shad   1/1 FAILED     not run\n"
                                                       "  zswap  1/1 FAILED     no test\n\n",
                                            binding_words[0], binding_words[1]);
    assert_contains(sample_summary(run, false), grid);
}

TEST(the_grid_needs_a_failure_and_two_bindings) {
    g_autoptr(report) sound = sample_report(""), alone = sample_report("");
    FOR_EACH_BINDING (id)
        add(sound, id, VERDICT_PASSED, 1, NULL);
    assert_lacks(sample_summary(sound, false), GRID_TITLE);
    add(alone, 0, VERDICT_FAILED, 1, NULL);
    add_absent(alone, 1, ABSENCE);
    assert_lacks(sample_summary(alone, false), GRID_TITLE);
}

TEST(a_long_grid_is_cut) {
    g_autoptr(report) run = sample_report("");
    for (unsigned i = 0; i < 23; i++) {
        g_autofree char *subject = g_strdup_printf("routine%02u", i);
        FOR_EACH_BINDING (id)
            add_of(run, subject, id, VERDICT_FAILED, 1, NULL);
    }
    const char *text = sample_summary(run, false);
    assert_int_equal(occurrences(text, "1/1 FAILED"), 20 * BINDING_COUNT);
    assert_contains(text, "FAILED\n  and 3 more; --html shows every routine\n");
}

TEST(an_absent_binding_with_no_test_selected_has_no_count) {
    g_autoptr(report) run = sample_report("a=passed");
    suite_add_property(sample_first_suite(run), binding_property(binding_words[1], "skipped"),
                       ABSENCE);
    assert_contains(sample_summary(run, false), "\n  - JOCLBlast: " ABSENCE "\n");
}

TEST(an_absent_binding_costs_one_line) {
    g_autoptr(report) run = sample_report("");
    add(run, BINDING_REFERENCE, VERDICT_PASSED, 2, NULL);
    unsigned lines = occurrences(sample_summary(run, false), "\n");
    FOR_EACH_BINDING (id) {
        if (id == BINDING_REFERENCE || binding_is_on_host(id))
            continue;
        add_absent(run, id, "it is not\ninstalled");
        g_autofree char *line =
            g_strdup_printf("\n  - 3 tests through %s: " ABSENCE "\n", bindings[id]->title);
        assert_contains(sample_summary(run, false), line);
        assert_int_equal(occurrences(sample_summary(run, false), "\n"), ++lines);
    }
    assert_contains(sample_summary(run, false), "PASSED: nothing unexpected in 2 tests.");
}

TEST(the_totals_hold_an_absent_bindings_tests_and_other_skips_are_listed) {
    g_autoptr(report) run = sample_report("");
    add(run, 0, VERDICT_PASSED, 2, NULL);
    add(run, 0, VERDICT_SKIPPED, 1, "no half precision");
    add_absent(run, 1, ABSENCE);
    const char *text = sample_summary(run, false);
    assert_int_equal(occurrences(text, ABSENCE), 1);
    assert_contains(text, ABSENCE "\n  - 1 test: no half precision\n\n");
    assert_contains(text, "Tests:   6 of the quick tier");
    assert_contains(text, "with known defects, 4 skipped (");
}

TEST(a_regression_names_each_language_of_emit_once) {
    g_autoptr(report) before = sample_report("a=passed"), after = sample_report("a=failed");
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("compare", sample_save(before, "old.xml"), sample_save(after, "new.xml")));
    const char *lead = "Add --emit LANGUAGE (";
    assert_contains(run->out, lead);
    const char *list = strstr(run->out, lead) + strlen(lead);
    g_autofree char *marked = g_strdup_printf(" %.*s,", (int)strcspn(list, ")"), list);
    FOR_EACH_BINDING (id) {
        if (!bindings[id]->language)
            continue;
        g_autofree char *word = g_strdup_printf(" %s,", bindings[id]->language);
        assert_int_equal(occurrences(marked, word), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_binding_that_ran_has_its_own_counts),
        cmocka_unit_test(crashes_and_tests_that_did_not_run_are_counted_too),
        cmocka_unit_test(one_binding_alone_has_no_line_of_counts),
        cmocka_unit_test(routines_that_failed_stand_against_the_bindings),
        cmocka_unit_test(the_grid_needs_a_failure_and_two_bindings),
        cmocka_unit_test(a_long_grid_is_cut),
        cmocka_unit_test(an_absent_binding_with_no_test_selected_has_no_count),
        cmocka_unit_test(an_absent_binding_costs_one_line),
        cmocka_unit_test(the_totals_hold_an_absent_bindings_tests_and_other_skips_are_listed),
        cmocka_unit_test(a_regression_names_each_language_of_emit_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
