/* The web page, as text and in headless Chromium. */
#include "function.h"

#include "samples.h"

#include <string.h>
#include <unistd.h>

#define MARKUP "</script><img src=x onerror=document.title='ran'><!--\"&amp;"

static const char *page_of(report *made) {
    sample_set(sample_first_suite(made), "shard", "1/1");
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("merge", sample_save(made, "run.xml"), "--junit", "all.xml",
                                    "--html", "page.html"));
    assert_in_range(run->status, 0, 1);
    return harness_scratch("page.html");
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

static report *report_with_markup(void) {
    report *made = report_new();
    sample_suite(made, MARKUP, "a=failed b=passed");
    test_result *failed = sample_test(made, 0);
    for (char **const *slot = (char **const[]){&failed->id, &failed->text, &failed->replay,
                                               &failed->cause, &failed->smallest, NULL};
         *slot; slot++) {
        g_autofree char *earlier = **slot;
        **slot = g_strconcat(earlier ? earlier : "", MARKUP, NULL);
    }
    return made;
}

TEST(the_verdict_and_findings_need_no_script) {
    g_autoptr(report) made = sample_report("a=passed b=failed c=failed");
    sample_test(made, 2)->smallest = g_strdup("saxpy n=1");
    const char *page = sample_file_text(page_of(made));
    const char *at = strstr(page, "<body>");
    for (const char *const *part =
             WORDS("FAILED: 2 of 3", "2 tests: wrong values in Xaxpy",
                   "saxpy n=1&apos; --binding direct", "<td>1.6.3</td>", "<script");
         *part; part++) {
        assert_contains(at, *part);
        at = strstr(at, *part);
    }
    assert_false(g_regex_match_simple("\\bsrc=|href=\"[^#]|url\\(|@import", page, 0, 0));
}

TEST(outside_text_stays_text) {
    g_autoptr(report) made = report_with_markup();
    const char *path = page_of(made);
    assert_lacks(sample_file_text(path), "<img");
    assert_lacks(sample_file_text(path), "<!--");
    const char *shown = rendered(path, "#?state=failed");
    assert_contains(shown, "1 of 2 tests match");
    assert_contains(shown, "<title>FAILED");
    assert_contains(strstr(shown, "id=\"list\""), "saxpy.a&lt;/script&gt;&lt;img src=x");
}

TEST(a_comparison_shows_each_kind_of_change_by_a_sign) {
    g_autoptr(report) before = sample_report("a=passed b=failed c=passed d=passed"),
                      after = sample_report("a=known_defect:x b=passed c=passed");
    sample_test(after, 2)->error_fraction = 0.5;
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("compare", sample_save(before, "old.xml"),
                                    sample_save(after, "new.xml"), "--html", "changes.html"));
    assert_status(run, 1);
    const char *shown = rendered(harness_scratch("changes.html"), "");
    for (const char *const *part =
             WORDS("REGRESSED: 1 test got worse", "✗</span> Regressions: 1", "∅</span> Vanished: 1",
                   "↑</span> Fixed: 1", "≈</span> Less accurate", "class=\"growth\"",
                   "Baseline: 0:0 Card");
         *part; part++)
        assert_contains(shown, *part);
}

/* 25 tests of each function by each binding, as many as the standard tier has. */
static report *large_report(void) {
    report *made = sample_report("");
    for (size_t i = 0; i < function_count(); i++) {
        for (unsigned j = 0; function_at(i)->routine && j < 50; j++) {
            g_autofree char *id = g_strdup_printf(
                "numeric.%s.%s.aspect%u", j % 2 ? "jni" : "direct", function_at(i)->name, j / 2);
            test_result *result = suite_add_result(sample_first_suite(made), id);
            bool fails = j < 6 && g_str_equal(function_at(i)->name, "daxpy");
            result->verdict = fails ? VERDICT_FAILED : VERDICT_PASSED;
            result->cause = g_strdup(fails ? "wrong values in Xaxpy" : NULL);
            result->error_fraction = g_str_equal(function_at(i)->family, "gemm") ? 0.1 : 0;
        }
    }
    return made;
}

TEST(a_large_page_works_by_keyboard_and_filters) {
    g_autoptr(report) made = large_report();
    assert_true(report_tally(made).tests >= 9600);
    /* The page's policy allows no script but its own. */
    g_autoptr(GString) page = g_string_new(sample_file_text(page_of(made)));
    assert_int_equal(g_string_replace(page, "Content-Security-Policy", "unused", 0), 1);
    g_string_append_printf(page, "<script>%s</script>",
                           sample_file_text(CONFORM_SOURCE_DIR "/tests/reports/drive_page.js"));
    const char *notes = rendered(harness_write("driven.html", page->str), "");
    for (const char *const *part =
             WORDS("tab stops: 1\n", "points: 5\n", "; 50 are listed", "; 550 are listed",
                   "cell: amin D direct. Passed: 25\n", "opened: 25 of", "Focus on tests",
                   "failed: 6 of", "searched: 3 of", "fetched: 0");
         *part; part++)
        assert_contains(notes, *part);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_and_findings_need_no_script),
        cmocka_unit_test(outside_text_stays_text),
        cmocka_unit_test(a_comparison_shows_each_kind_of_change_by_a_sign),
        cmocka_unit_test(a_large_page_works_by_keyboard_and_filters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
