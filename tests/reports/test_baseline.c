/* `run --baseline`, and the files that a run leaves, on a real device. */
#include "samples.h"

#include <signal.h>

#define RUN "run", "--binding", "direct", "--jobs", "1", "--test"
#define OFFSETS "numeric.direct.saxpy.offsets"
#define UNREAD "numeric.direct.saxpy.unread", "--tier", "standard", "--fast-compile"
#define TWO_TESTS OFFSETS ",numeric.direct.sscal.offsets"

static void record(const char *tests, const char *file) {
    g_autoptr(finished) run = harness_conform(NULL, WORDS(RUN, tests, "--junit", file));
    assert_status(run, 0);
}

TEST(a_library_as_the_baseline) {
    g_autoptr(finished) worse = harness_conform(
        NULL, WORDS(RUN, TWO_TESTS, "--clblast", BROKEN_LIBRARY, "--clblast-version", "9.8.7",
                    "--baseline", CLBLAST_LIBRARY, "--html", "page.html"));
    assert_status(worse, 1);
    assert_contains(worse->out, "REGRESSED: 1 test got worse");
    assert_contains(worse->out, "x_offset=1' --binding direct");
    assert_contains(worse->out, "Now:     CLBlast 9.8.7");
    assert_lacks(worse->out, "Before:  CLBlast 9.8.7");
    assert_contains(sample_file_text(harness_scratch("page.html")), "REGRESSED: 1 test");
    g_autoptr(finished) better =
        harness_conform(NULL, WORDS(RUN, TWO_TESTS, "--baseline", BROKEN_LIBRARY));
    assert_status(better, 0);
    assert_contains(better->out, "NO REGRESSION: 1 fixed");
}

TEST(a_known_defect_may_turn_into_a_crash_or_be_fixed) {
    g_autoptr(finished) known = harness_conform(NULL, WORDS(RUN, UNREAD, "--junit", "known.xml"));
    assert_status(known, 0);
    assert_contains(known->out, "[zero-alpha-reads-input]");
    const char *const *against = WORDS(RUN, UNREAD, "--clblast", BROKEN_LIBRARY,
                                       "--clblast-version", "9.8.7", "--baseline", "known.xml");
    g_autoptr(finished) crashing = harness_conform(WORDS("CRASH_AT_ZERO=1"), against),
                        fixed = harness_conform(WORDS("RETURN_AT_ZERO=1"), against);
    assert_status(crashing, 1);
    assert_contains(crashing->out, "before: known defect [zero-alpha-reads-input]; now: crashed or "
                                   "timed out, with 'crash' in");
    assert_status(fixed, 0);
    assert_contains(fixed->out, "Fixed (1):\n  - 1 test: zero-alpha-reads-input\n");
}

TEST(the_baseline_may_be_the_report_that_is_replaced) {
    record(OFFSETS, "same.xml");
    const char *const *again = WORDS(RUN, OFFSETS, "--clblast", BROKEN_LIBRARY, "--baseline",
                                     "same.xml", "--junit", "same.xml");
    const char *green = harness_read(harness_scratch("same.xml"));
    for (int round = 0; round < 2; round++) {
        g_autoptr(finished) run = harness_conform(NULL, again);
        assert_status(run, 1);
        assert_contains(run->out, "same.xml.rejected (the baseline stays as it was)");
        assert_string_equal(harness_read(harness_scratch("same.xml")), green);
        assert_string_equal(harness_xpath(harness_scratch("same.xml.rejected"), "/*/@failures"),
                            "1");
    }
    g_autoptr(finished) mended = harness_conform(
        NULL, WORDS(RUN, TWO_TESTS, "--baseline", "same.xml", "--junit", "same.xml"));
    assert_status(mended, 0);
    assert_string_equal(harness_xpath(harness_scratch("same.xml"), "/*/@tests"), "2");
    assert_string_equal(harness_read(harness_scratch("same.xml.previous")), green);
    assert_false(g_file_test(harness_scratch("same.xml.rejected"), G_FILE_TEST_EXISTS));
}

TEST(a_narrower_selection_loses_no_coverage) {
    record(TWO_TESTS, "wide.xml");
    g_autoptr(finished) part = harness_conform(NULL, WORDS(RUN, OFFSETS, "--baseline", "wide.xml"));
    assert_status(part, 0);
    assert_contains(part->out, "leaves out 1 of the baseline's tests");
    g_autoptr(finished) apart =
        harness_conform(NULL, WORDS(RUN, "numeric.direct.scopy.offsets", "--baseline", "wide.xml"));
    assert_status(apart, 2);
    assert_contains(apart->err, "none of the selected tests ran in wide.xml");
}

TEST(a_bad_baseline_stops_the_run_before_it_starts) {
    const char *kept = harness_write("kept.xml", "earlier");
    for (const char *const *bad = WORDS("absent.xml", harness_write("cut.xml", "<testsuites>"),
                                        harness_write("cut.so", "\177ELF"), harness_scratch(""));
         *bad; bad++) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS(RUN, OFFSETS, "--baseline", *bad, "--junit", kept));
        assert_status(run, 2);
        assert_contains(run->err, "--baseline: ");
        assert_string_equal(run->out, "");
        const char *previous = harness_scratch("kept.xml.previous");
        assert_string_equal(
            sample_file_text(g_file_test(previous, G_FILE_TEST_EXISTS) ? previous : kept),
            "earlier");
    }
}

TEST(the_page_does_not_replace_the_baseline) {
    record(OFFSETS, "mine.xml");
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS(RUN, OFFSETS, "--baseline", "mine.xml", "--html", "mine.xml"));
    assert_status(run, 2);
    assert_string_equal(harness_xpath(harness_scratch("mine.xml"), "/*/@tests"), "1");
}

TEST(a_killed_run_leaves_nothing_green) {
    g_autoptr(finished) green = harness_conform(NULL, WORDS(RUN, OFFSETS, "--html", "killed.html"));
    assert_contains(sample_file_text(harness_scratch("killed.html")), "PASSED: ");
    g_autoptr(finished) killed =
        harness_conform(WORDS("KILL_PARENT=1"),
                        WORDS(RUN, OFFSETS, "--clblast", BROKEN_LIBRARY, "--html", "killed.html"));
    assert_status(killed, 128 + SIGKILL);
    assert_contains(sample_file_text(harness_scratch("killed.html")), "INCOMPLETE: ");
    assert_contains(sample_file_text(harness_scratch("killed.html.previous")), "PASSED: ");
    assert_string_equal(harness_xpath(harness_scratch("clblast-conform.xml"), "/*/@errors"), "1");
}

TEST(runs_that_cannot_start_leave_nothing_green_and_lose_nothing) {
    g_autoptr(finished) green =
        harness_conform(NULL, WORDS(RUN, OFFSETS, "--junit", "s.xml", "--html", "s.html"));
    assert_status(green, 0);
    for (int attempt = 0; attempt < 2; attempt++) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS(RUN, OFFSETS, "--junit", "s.xml", "--html", "s.html",
                                        "--clblast", "absent.so"));
        assert_status(run, 2);
        assert_string_equal(harness_xpath(harness_scratch("s.xml"), "/*/@errors"), "1");
        assert_string_equal(harness_xpath(harness_scratch("s.xml.previous"), "/*/@errors"), "0");
        assert_contains(sample_file_text(harness_scratch("s.html")), "INCOMPLETE: ");
        assert_contains(sample_file_text(harness_scratch("s.html.previous")), "PASSED: ");
    }
}

TEST(real_shards_merge_into_the_whole_run) {
    record(TWO_TESTS, "whole.xml");
    g_autoptr(finished) one = harness_conform(
                            NULL, WORDS(RUN, TWO_TESTS, "--shard", "1/2", "--junit", "1.xml")),
                        two = harness_conform(
                            NULL, WORDS(RUN, TWO_TESTS, "--shard", "2/2", "--junit", "2.xml")),
                        merged = harness_conform(NULL, WORDS("merge", "2.xml", "1.xml", "--junit",
                                                             "all.xml", "--html", "all.html")),
                        compared = harness_conform(NULL, WORDS("compare", "whole.xml", "all.xml"));
    assert_status(merged, 0);
    assert_contains(sample_file_text(harness_scratch("all.html")),
                    "PASSED: nothing unexpected in 2");
    assert_contains(compared->out, "Tests:   unchanged 2\n");
    assert_lacks(compared->out, "Mind:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_as_the_baseline),
        cmocka_unit_test(a_known_defect_may_turn_into_a_crash_or_be_fixed),
        cmocka_unit_test(the_baseline_may_be_the_report_that_is_replaced),
        cmocka_unit_test(a_narrower_selection_loses_no_coverage),
        cmocka_unit_test(a_bad_baseline_stops_the_run_before_it_starts),
        cmocka_unit_test(the_page_does_not_replace_the_baseline),
        cmocka_unit_test(a_killed_run_leaves_nothing_green),
        cmocka_unit_test(runs_that_cannot_start_leave_nothing_green_and_lose_nothing),
        cmocka_unit_test(real_shards_merge_into_the_whole_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
