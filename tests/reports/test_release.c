/* The files in release-0.1 were written by that release, on CLBlast 1.5.3, and are never written
   again: two shards, and what its `merge` made of them. */
#include "junit.h"
#include "names.h"

#include "sample_runs.h"

#define RELEASED(name) CONFORM_SOURCE_DIR "/tests/reports/release-0.1/" name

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

/* The lines of a report, sorted, without the properties that came after release 0.1. */
static const char *released_lines(const char *path) {
    g_auto(GStrv) lines = g_strsplit(sample_file_text(path), "\n", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (!g_regex_match_simple("<property name=\"(defect|smallest_replay)\"", *line, 0, 0))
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
    assert_string_equal(released_lines(harness_scratch("all.xml")),
                        released_lines(RELEASED("merged.xml")));
    assert_contains(run->out, "Known wrong answers that were seen on this device:");
    assert_lacks(run->out, "ordinary");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_sentences_become_records),
        cmocka_unit_test(its_shards_merge_into_all_that_it_wrote),
        cmocka_unit_test(its_shards_do_not_merge_with_later_ones),
        cmocka_unit_test(a_defect_that_only_the_tuning_group_met_was_not_seen_on_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
