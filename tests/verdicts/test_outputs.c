/* A report reaches the place that was named, and an earlier one never stands in for it. */
#include "harness.h"

#include <stdio.h>

#define RUN                                                                                        \
    "\"$0\" run --test numeric.direct.saxpy.offsets,numeric.direct.sscal.offsets --binding "       \
    "direct --jobs 1"
#define MERGE "\"$0\" merge 1.xml 2.xml"
#define OUTPUTS " --junit out.xml --html=out.html"

static finished *shell(const char *script, int status) {
    finished *run = harness_shell(NULL, script);
    assert_status(run, status);
    return run;
}

static void expect(const char *script, int status) {
    finished_free(shell(script, status));
}

static const char *text_of(const char *name) {
    return harness_read(harness_scratch(name));
}

static void assert_whole_report(const char *name) {
    assert_string_equal(
        harness_xpath(harness_scratch(name), "count(//testcase[not(error or failure or skipped)])"),
        "2");
}

static void assert_withdrawn(const char *name, const char *earlier) {
    g_autofree char *previous = g_strconcat(name, ".previous", NULL);
    assert_string_equal(text_of(previous), text_of(earlier));
    if (g_str_has_suffix(name, ".html"))
        assert_contains(text_of(name), "INCOMPLETE");
    else
        assert_string_equal(harness_xpath(harness_scratch(name), "count(//testcase[error]) > 0"),
                            "true");
}

static int record_shards(G_GNUC_UNUSED void **state) {
    expect("set -e; for i in 1 2; do " RUN " --shard $i/2 --junit $i.xml; done; " MERGE
           " --junit green.xml --html green.html",
           0);
    return 0;
}

#define EARLIER "rm -f *.previous; cp green.xml out.xml; cp green.html out.html; "

TEST(an_early_error_withdraws_the_earlier_files) {
    static const char *const commands[] = {
        "run --tier standart" OUTPUTS,
        "run" OUTPUTS " --tier standart",
        "run --teir quick" OUTPUTS,
        "run --tier" OUTPUTS,
        "run --seed ''" OUTPUTS,
        "run --routine sgemmm" OUTPUTS,
        "run --tuning absent.json" OUTPUTS,
        "run --baseline absent.xml" OUTPUTS,
        "run sgemm" OUTPUTS,
        "rnu" OUTPUTS,
        "merge 1.xml 1.xml" OUTPUTS,
        "merge" OUTPUTS " 1.xml absent.xml",
        "compare green.xml absent.xml" OUTPUTS,
        "compare green.xml" OUTPUTS,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        /* The second failure must not push the last real report out. */
        g_autofree char *script =
            g_strdup_printf(EARLIER "\"$0\" %s; \"$0\" %s", commands[i], commands[i]);
        expect(script, 2);
        assert_withdrawn("out.xml", "green.xml");
        assert_withdrawn("out.html", "green.html");
    }
}

TEST(so_does_the_default_report_and_the_doctors) {
    expect("cp green.xml clblast-conform.xml; \"$0\" run --group numerics", 2);
    assert_withdrawn("clblast-conform.xml", "green.xml");
    assert_contains(text_of("clblast-conform.xml"), "did you mean");
    expect(EARLIER "\"$0\" doctor --jar absent.jar --junit out.xml", 2);
    assert_withdrawn("out.xml", "green.xml");
}

TEST(a_page_is_withdrawn_if_only_the_report_cannot_be_written) {
    expect(EARLIER MERGE " --junit /dev/full --html out.html", 2);
    assert_withdrawn("out.html", "green.html");
}

TEST(an_input_is_never_moved) {
    static const char *const commands[] = {
        "run --baseline out.xml --junit ./out.xml --tier standart",
        "run --baselin=out.xml --junit out.xml",
        "run --known-defects out.xml --junit out.xml",
        "run --classpath a.jar:out.xml --junit out.xml",
        "merge out.xml 2.xml --junit out.xml",
        "merge --junit out.xml 2.xml absent.xml",
        "compare --junit out.xml green.xml",
        "list --junit out.xml",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *script = g_strconcat("cp 1.xml out.xml; \"$0\" ", commands[i], NULL);
        expect(script, 2);
        assert_string_equal(text_of("out.xml"), text_of("1.xml"));
    }
    expect(EARLIER "cp 1.xml out.xml.previous; "
                   "\"$0\" run --baseline out.xml.previous --junit out.xml --jobs none",
           2);
    assert_string_equal(text_of("out.xml.previous"), text_of("1.xml"));
    assert_string_equal(text_of("out.xml.previous.previous"), text_of("green.xml"));
}

TEST(standard_output_gets_the_report_and_nothing_else) {
    for (const char *const *script =
             WORDS(RUN " --junit /dev/stdout >got", RUN " --junit /dev/stdout | cat >got",
                   MERGE " --junit /dev/fd/1 >got", MERGE " --junit got >got");
         *script; script++) {
        g_autoptr(finished) run = shell(*script, 0);
        assert_whole_report("got");
        assert_contains(run->err, "PASSED");
    }
    assert_false(g_file_test(harness_scratch("got.previous"), G_FILE_TEST_EXISTS));
    expect("echo before >log; " MERGE " --junit /dev/stdout >>log 2>&1", 0);
    assert_true(g_str_has_prefix(text_of("log"), "before\n"));
    assert_contains(text_of("log"), "PASSED");
    assert_true(g_str_has_suffix(text_of("log"), "</testsuites>\n"));
    expect(MERGE " --junit /dev/stdout --html /dev/stdout", 2);
}

TEST(other_streams_get_it_too) {
    for (const char *const *script =
             WORDS(MERGE " --junit /dev/fd/7 7>got", MERGE " --junit /dev/stderr 2>got",
                   MERGE " --junit >(cat >got); wait $!",
                   "mkfifo pipe; cat pipe >got & " RUN " --junit pipe; wait");
         *script; script++) {
        remove(harness_scratch("got"));
        g_autoptr(finished) run = shell(*script, 0);
        assert_whole_report("got");
        assert_contains(run->out, "PASSED");
    }
    g_autoptr(finished) dropped = shell(MERGE " --junit /dev/null --html /dev/null >/dev/null", 0),
                        closed = shell(MERGE " --junit /dev/fd/3 3>&-", 2);
    assert_string_equal(dropped->err, "");
    assert_contains(closed->err, "that descriptor is not open for writing");
}

TEST(a_link_stays_a_link) {
    expect("mkdir links; ln -s ../kept/report.xml links/latest; mkdir kept", 0);
    for (int round = 0; round < 2; round++) {
        expect(MERGE " --junit links/latest && test -L links/latest", 0);
        assert_whole_report("kept/report.xml");
    }
    assert_whole_report("kept/report.xml.previous");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_early_error_withdraws_the_earlier_files),
        cmocka_unit_test(so_does_the_default_report_and_the_doctors),
        cmocka_unit_test(a_page_is_withdrawn_if_only_the_report_cannot_be_written),
        cmocka_unit_test(an_input_is_never_moved),
        cmocka_unit_test(standard_output_gets_the_report_and_nothing_else),
        cmocka_unit_test(other_streams_get_it_too),
        cmocka_unit_test(a_link_stays_a_link),
    };
    return cmocka_run_group_tests(tests, record_shards, NULL);
}
