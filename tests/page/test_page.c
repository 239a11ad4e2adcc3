/* What the web page says, and that its script runs. test_browser.py uses it as a person would. */
#include "html.h"
#include "made_up.h"

#include "samples.h"

#include <string.h>
#include <unistd.h>

enum { ASPECTS = 2 };

/* From the body's start to the first script, so as it shows where scripts are forbidden. */
static const char *page_from(const char *const *arguments) {
    g_autoptr(finished) run = harness_conform(NULL, arguments);
    assert_contains(run->out, "page.html");
    const char *body = strstr(harness_read(harness_scratch("page.html")), "<body>");
    g_autofree char *plain = g_strndup(body, (size_t)(strstr(body, "<script") - body));
    return g_intern_string(plain);
}

static const char *page_of(report *made) {
    sample_set(sample_first_suite(made), "shard", "1/1");
    return page_from(
        WORDS("merge", sample_save(made, "run.xml"), "--junit", "all.xml", "--html", "page.html"));
}

static const char *page_of_changes(const report *before, const report *after) {
    return page_from(WORDS("compare", sample_save(before, "old.xml"), sample_save(after, "new.xml"),
                           "--html", "page.html"));
}

static void assert_in_order(const char *text, const char *const *parts) {
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts) + strlen(*parts);
    }
}

static const char *between(const char *text, const char *start, const char *end) {
    assert_in_order(text, WORDS(start, end));
    const char *from = strstr(text, start);
    g_autofree char *part = g_strndup(from, (size_t)(strstr(from, end) - from));
    return g_intern_string(part);
}

static const char *finding(const char *page, const char *start) {
    return between(page, start, "Link to this finding");
}

/* The document after its scripts have run, without their own text. */
static const char *rendered(const char *path, const char *fragment) {
    g_autofree char *chromium = g_find_program_in_path("chromium");
    if (!chromium) {
        print_message("chromium is not on the PATH\n");
        skip();
    }
    g_autofree char *file = g_filename_to_uri(path, NULL, NULL),
                    *address = g_strconcat(file, fragment, NULL),
                    *home = g_strconcat("HOME=", harness_scratch(""), NULL);
    g_autoptr(finished) run =
        harness_run(WORDS(home, "XDG_CONFIG_HOME", "XDG_CACHE_HOME"),
                    WORDS(chromium, "--headless", "--disable-gpu", "--disable-quic",
                          "--no-first-run", "--disable-background-networking",
                          "--disable-component-update", "--disable-sync", "--user-data-dir=profile",
                          "--dump-dom", address, geteuid() == 0 ? "--no-sandbox" : NULL));
    if (run->status != 0 &&
        (strstr(run->err, "No usable sandbox") || strstr(run->err, "namespace"))) {
        print_message("chromium cannot set up its sandbox here\n");
        skip();
    }
    assert_status(run, 0);
    const char *scripts = strstr(run->out, "<script");
    g_autofree char *shown =
        g_strndup(run->out, scripts ? (size_t)(scripts - run->out) : strlen(run->out));
    return g_intern_string(shown);
}

TEST(the_gravest_findings_come_first) {
    g_autoptr(report) made = made_up_run(ASPECTS);
    assert_in_order(page_of(made),
                    WORDS("FAILED", "a crash in gemm", "1 test of sgemm · on 0:1 Second Card",
                          "wrong values in Xaxpy", "2 tests of daxpy", "id=\"ordinary\" open",
                          "With beta 0, so that", "SYRK leaves out", "id=\"edge\" open",
                          "With alpha 0, most", "id=\"minor\">", "An offset that wraps",
                          "id=\"not-met\" open", "Complex SUM adds", "not tried",
                          "Fixed in CLBlast 1.5.3", "Environment"));
    assert_false(g_regex_match_simple("\\bsrc=|href=\"[^#]|url\\(|@import",
                                      harness_read(harness_scratch("page.html")), 0, 0));
}

TEST(a_test_counts_under_each_of_its_defects) {
    g_autoptr(report) made = made_up_run(ASPECTS);
    const char *page = page_of(made), *beta = finding(page, "id=\"defect/zero-beta\""),
               *alpha = finding(page, "id=\"defect/zero-alpha\"");
    assert_in_order(beta, WORDS("sgemv", "fill y with zeros first", "No release fixes it",
                                "n=7 beta=0&apos;", "] should be", "The smallest case",
                                "replay &apos;sgemv m=1 n=1 beta=0&apos;", "Show its 32 tests"));
    assert_lacks(beta, "alpha=0");
    assert_in_order(alpha,
                    WORDS("y[0] should be", "Show its 16 tests", "numeric.direct.sgemv.aspect0"));
}

TEST(each_device_has_its_own_status_of_a_defect) {
    g_autoptr(report) made = made_up_baseline(ASPECTS);
    assert_in_order(finding(page_of(made), "id=\"defect/far-triangle\""),
                    WORDS("First Card: cannot happen", "Second Card: seen here, in ssyrk",
                          "Call GEMM", "Fixed in CLBlast 9.0.0", "--device 0:1"));
}

TEST(the_header_says_what_was_and_was_not_tested) {
    g_autoptr(report) made = made_up_baseline(ASPECTS);
    assert_in_order(between(page_of(made), "<header", "</header>"),
                    WORDS("class=\"warn\"", "PASSED", "2 known defects", "Known defect: 36",
                          "Not implemented: 128", "Skipped: 312", "First Card", "default",
                          "of the standard tier, with --group api,numeric", "Second Card", "tuned",
                          "312 tests: the device has no half precision"));
    g_autoptr(report) clean = sample_report("a=passed");
    assert_in_order(page_of(clean), WORDS("<header class=\"good\"", "1 of the quick tier, seed 1"));
}

TEST(an_absent_binding_stands_once_in_the_header) {
    g_autoptr(report) made = made_up_bindings();
    const char *header = between(page_of(made), "<header", "</header>");
    assert_in_order(header, WORDS("<dt>Not tested", "#tests?binding=jni",
                                  "125 tests through JOCLBlast: there is no JVM",
                                  "80 tests: the device has no half precision"));
    assert_lacks(strstr(header, "80 tests"), "no JVM");

    g_autoptr(report) unselected = sample_report("a=passed");
    suite_add_property(sample_first_suite(unselected), "jni_skipped", "there is no JVM");
    assert_contains(page_of(unselected), "<dd>JOCLBlast: there is no JVM</dd>");
}

/* What a person reads in a row of the grid, with "|" after each cell. */
static const char *row_text(const char *grid, const char *start) {
    g_autoptr(GRegex) ends = g_regex_new("</t[dh]>", 0, 0, NULL),
                      tags = g_regex_new("<[^>]*>", 0, 0, NULL);
    g_autofree char *cells = g_regex_replace_literal(ends, between(grid, start, "</tr>"), -1, 0,
                                                     "|", 0, NULL),
                    *text = g_regex_replace_literal(tags, cells, -1, 0, "", 0, NULL);
    return g_intern_string(text);
}

TEST(routines_stand_against_bindings) {
    g_autoptr(report) made = made_up_bindings();
    page_of(made);
    const char *grid =
        between(rendered(harness_scratch("page.html"), ""), "grid by-binding", "grid by-precision");
    assert_string_equal(row_text(grid, "<thead>"), "|direct|jni|extra1|extra2|extra3|");
    assert_string_equal(row_text(grid, ">axpy<"), ">axpy|✗ 1/3|– 2|✓ 2|✓ 2|✓ 2|");
    assert_string_equal(row_text(grid, ">had<"), ">had|✓ 3|– 3|·|✓ 3|✓ 3|");
    assert_contains(grid, "href=\"#tests?routine=had&amp;binding=extra2\"");
}

TEST(what_limits_the_verdict_stands_above_the_findings) {
    g_autoptr(report) made = sample_report("a=passed");
    const char *const *names = WORDS(PROPERTY_HARMFUL_TUNING, PROPERTY_UNMET, "untested_gpu",
                                     PROPERTY_JAR_CLBLAST, "note");
    for (const char *const *name = names; *name; name++)
        suite_add_property(sample_first_suite(made), *name, *name);
    const char *page = page_of(made);
    assert_contains(page, "<header class=\"bad\"");
    assert_in_order(between(page, "</header>", "<main"), names);
}

TEST(a_comparison_leads_with_regressions) {
    g_autoptr(report) before = made_up_baseline(ASPECTS), after = made_up_run(ASPECTS);
    const char *page = page_of_changes(before, after);
    assert_in_order(page, WORDS("REGRESSED", "<h3>Regressions", "wrong values in Xaxpy",
                                "daxpy n=9 x_offset=3", "a crash in gemm",
                                "this library has and the baseline has not", "Complex SUM adds",
                                "id=\"ordinary\""));
    assert_lacks(page, "No regressions");
}

TEST(a_comparison_says_when_there_are_no_regressions) {
    g_autoptr(report) before = made_up_run(ASPECTS), after = made_up_baseline(ASPECTS);
    assert_in_order(page_of_changes(before, after),
                    WORDS("No regressions", "<h3>Fixed", "wrong values in Xaxpy",
                          "the baseline has and this library has not", "Complex SUM adds",
                          "id=\"ordinary\""));
}

TEST(what_went_away_is_not_shown_as_present) {
    g_autoptr(report) before = made_up_update(false), after = made_up_update(true);
    const char *page = page_of_changes(before, after), *race = finding(page, "id=\"defect/race\"");
    assert_in_order(page, WORDS("<h3>Regressions", "<h3>Vanished", "sscal", "<h3>Fixed",
                                "AMAX counts the offset", "Fixed in CLBlast 1.6.0",
                                "<h3>Not seen again", "First calls can crash"));
    assert_in_order(race, WORDS("Only the baseline showed it", "baseline's run found", "a crash"));
    assert_lacks(race, "Workaround");
    assert_lacks(strstr(page, "Fixed in CLBlast 1.6.0"), "AMAX counts the offset");
}

TEST(slower_calls_stand_by_cause_with_the_worst_first) {
    g_autoptr(report) made = made_up_speed();
    assert_in_order(page_of(made),
                    WORDS("Slower: 12", "At the threshold: 4", "other kernels", "3.03 times",
                          "other parameters of Xgemm", "1.63 times", "and 7 more of dgemm, sgemm",
                          "<h3>Faster", "fewer launches", "id=\"plain\"", "at the threshold"));
}

static report *with_a_failure_beside_a_defect(void) {
    report *made = made_up_baseline(ASPECTS);
    const GPtrArray *results = sample_first_suite(made)->results;
    for (guint i = 0; i < results->len; i++) {
        test_result *each = results->pdata[i];
        if (!g_str_equal(each->id, "numeric.direct.shad.aspect0"))
            continue;
        g_array_append_val(result_failure(each, "status", "-5", NULL)->cases, (guint){0});
        each->verdict = VERDICT_FAILED;
        g_free(each->cause);
        each->cause = g_strdup("a wrong status in had");
    }
    return made;
}

TEST(a_known_defect_is_red_only_on_request) {
    g_autoptr(report) made = with_a_failure_beside_a_defect();
    const char *red = between(page_of(made), "<h3>Failed", "id=\"ordinary\"");
    assert_contains(red, "a wrong status in had");
    assert_lacks(red, "With beta 0");
    sample_set(sample_first_suite(made), PROPERTY_FAIL_ON, "zero-beta");
    assert_contains(between(page_of(made), "<h3>Failed", "id=\"ordinary\""), "With beta 0");
}

TEST(many_functions_are_all_named_by_routine) {
    g_autoptr(report) made = made_up_baseline(ASPECTS);
    defect_record *record = (defect_record *)suite_defect(sample_first_suite(made), "zero-beta");
    g_free(record->routines);
    record->routines = g_strdup("cgbmv,chad,dgbmv,dhad,dspmv,sgbmv,shad,zgbmv,zhad,sgemv");
    assert_contains(page_of(made), "in gbmv (S D C Z), gemv (S), had (S D C Z), spmv (D).");
}

TEST(the_pages_own_markup_is_not_escaped) {
    g_autoptr(report) before = made_up_baseline(ASPECTS), after = made_up_run(ASPECTS);
    for (const char *const *page = WORDS(page_of(before), page_of_changes(before, after)); *page;
         page++) {
        assert_lacks(*page, "&lt;");
        assert_lacks(*page, "&quot;");
    }
}

TEST(only_a_page_without_results_is_pending) {
    g_autoptr(report) none = sample_report("a=not_run"), some = sample_report("a=not_run b=passed");
    page_of(none);
    assert_contains(harness_read(harness_scratch("page.html")), HTML_PENDING_MARK);
    page_of(some);
    assert_lacks(harness_read(harness_scratch("page.html")), HTML_PENDING_MARK);
}

TEST(outside_text_stays_text) {
    g_autoptr(report) made = made_up_markup();
    page_of(made);
    const char *path = harness_scratch("page.html");
    assert_lacks(harness_read(path), "<img");
    assert_lacks(harness_read(path), "<!--");
    const char *shown = rendered(path, "#?state=failed");
    assert_contains(shown, "1 of 2 tests match");
    assert_lacks(shown, "<img");
    assert_contains(strstr(shown, "id=\"list\""), "saxpy.fails&lt;/script&gt;&lt;img src=x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gravest_findings_come_first),
        cmocka_unit_test(a_test_counts_under_each_of_its_defects),
        cmocka_unit_test(each_device_has_its_own_status_of_a_defect),
        cmocka_unit_test(the_header_says_what_was_and_was_not_tested),
        cmocka_unit_test(an_absent_binding_stands_once_in_the_header),
        cmocka_unit_test(routines_stand_against_bindings),
        cmocka_unit_test(what_limits_the_verdict_stands_above_the_findings),
        cmocka_unit_test(a_comparison_leads_with_regressions),
        cmocka_unit_test(a_comparison_says_when_there_are_no_regressions),
        cmocka_unit_test(what_went_away_is_not_shown_as_present),
        cmocka_unit_test(slower_calls_stand_by_cause_with_the_worst_first),
        cmocka_unit_test(a_known_defect_is_red_only_on_request),
        cmocka_unit_test(many_functions_are_all_named_by_routine),
        cmocka_unit_test(the_pages_own_markup_is_not_escaped),
        cmocka_unit_test(only_a_page_without_results_is_pending),
        cmocka_unit_test(outside_text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
