/* The files in each release's folder were written by that release, on CLBlast 1.5.3, and are never
   written again. The first has two shards, and what its `merge` made of them. */
#include "junit.h"
#include "names.h"

#include "sample_runs.h"
#include "wording.h"

#define RELEASED(name) CONFORM_SOURCE_DIR "/tests/reports/release-3adaddc/" name
#define SECOND(name) CONFORM_SOURCE_DIR "/tests/reports/release-a12e7b5/" name

TEST(its_sentences_become_records) {
    g_autoptr(report) read = junit_read(RELEASED("merged.xml"), NULL);
    assert_non_null(read);
    assert_int_equal(sample_first_suite(read)->defects->len, 15);
    assert_null(suite_property(sample_first_suite(read), "known_wrong_answer"));
    const defect_record *index = sample_record(read, "index-includes-offset");
    assert_string_equal(
        index->summary,
        "AMAX, AMIN, MAX and MIN return a wrong index when x has an offset or an increment.");
    assert_string_equal(index->fixed, "1.6.0");
    assert_string_equal(index->routines, "icamax");
    assert_true(index->own.tried == 21 && index->own.shown == 20 && !index->intermittent);
    assert_string_equal(index->replay, "clblast-conform replay 'icamax n=1 x_offset=1' --binding "
                                       "direct --device 0:0 --fast-compile");
    const defect_record *untried = sample_record(read, "col2im-common-factor");
    assert_int_equal(defect_record_status(untried), DEFECT_NOT_TRIED);
    assert_null(untried->fixed);
    assert_true(result_shows_defect(sample_test(read, 1), "zero-beta-reads-output"));
}

/* The lines of a report as this release writes it, sorted. */
static const char *sorted_lines(const char *path) {
    g_autoptr(report) read = junit_read(path, NULL);
    g_autofree char *whole = junit_text(read);
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        g_ptr_array_add(kept, *line);
    names_sort(kept);
    g_ptr_array_add(kept, NULL);
    g_autofree char *text = g_strjoinv("\n", (char **)kept->pdata);
    return g_intern_string(text);
}

TEST(its_shards_merge_into_all_that_it_wrote) {
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("merge", RELEASED("shard-1.xml"), RELEASED("shard-2.xml"),
                                    "--junit", "all.xml"));
    assert_status(run, 0);
    assert_string_equal(sorted_lines(harness_scratch("all.xml")),
                        sorted_lines(RELEASED("merged.xml")));
    assert_contains(run->out, "Wrong answers that ordinary calls get here:\n  - AMAX");
    assert_lacks(harness_read(harness_scratch("all.xml")), "known_wrong_answer");
    g_autoptr(finished) compared =
        harness_conform(NULL, WORDS("compare", RELEASED("merged.xml"), "all.xml"));
    assert_status(compared, 0);
    assert_contains(compared->out, "NO REGRESSION: 0 fixed, 3 still failing.");
}

TEST(its_shards_do_not_merge_with_later_ones) {
    const char *later = harness_write(
        "later.xml",
        harness_replace(sample_file_text(RELEASED("shard-2.xml")), "<property name=\"tier\"",
                        "<property name=\"clblast_digest\" value=\"ab\"/><property name=\"tier\""));
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("merge", RELEASED("shard-1.xml"), later, "--junit", "all.xml"));
    assert_status(run, 2);
    assert_contains(run->err, "clblast_digest is 'none'");
}

TEST(a_defect_that_only_the_tuning_group_met_was_not_seen_on_the_device) {
    const char *path = harness_write(
        "tuning.xml", harness_replace(sample_file_text(RELEASED("merged.xml")),
                                      "\"numeric.direct.icamax", "\"tuning.direct.icamax"));
    g_autoptr(report) read = junit_read(path, NULL);
    const defect_record *index = sample_record(read, "index-includes-offset");
    assert_true(index->own.shown == 0 && index->overridden.shown == 20);
}

TEST(the_second_releases_reports_open_whole) {
    g_autoptr(report) run = junit_read(SECOND("run.xml"), NULL),
                      watched = junit_read(SECOND("watch.xml"), NULL),
                      timed = junit_read(SECOND("bench.xml"), NULL);
    assert_null(suite_property(sample_first_suite(run), "defect_cases"));
    FOR_EACH_IN (const test_result, each, sample_first_suite(run)->results) {
        assert_int_equal(each->replay != NULL, result_is_wrong(each));
        assert_true(!each->replay || (g_str_has_prefix(each->replay, "clblast-conform replay") &&
                                      g_str_has_prefix(each->text, "known defect")));
    }
    assert_true(sample_test(watched, 0)->own_calls && sample_test(watched, 0)->watched->wrong == 1);
    assert_int_equal(sample_status(watched, watched), 1);
    assert_true(sample_test(timed, 0)->speed->seconds > 0);
}

TEST(a_new_run_on_the_same_library_is_no_regression_from_either) {
    for (const char *const *name = WORDS(RELEASED("merged.xml"), SECOND("run.xml")); *name;
         name++) {
        g_autoptr(report) stored = junit_read(*name, NULL);
        g_autofree char *ids = NULL;
        FOR_EACH_IN (const test_result, each, sample_first_suite(stored)->results)
            comma_list_add(&ids, each->id);
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("run", "--test", ids, "--baseline", *name));
        assert_status(run, 0);
        assert_contains(run->out, "NO REGRESSION");
    }
    g_autoptr(finished) cases =
        harness_conform(NULL, WORDS("run", "--cases", SECOND("calls.txt"), "--binding", "direct",
                                    "--fast-compile"));
    assert_status(cases, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_sentences_become_records),
        cmocka_unit_test(the_second_releases_reports_open_whole),
        cmocka_unit_test(a_new_run_on_the_same_library_is_no_regression_from_either),
        cmocka_unit_test(its_shards_merge_into_all_that_it_wrote),
        cmocka_unit_test(its_shards_do_not_merge_with_later_ones),
        cmocka_unit_test(a_defect_that_only_the_tuning_group_met_was_not_seen_on_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
