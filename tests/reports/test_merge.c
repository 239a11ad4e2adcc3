#include "junit.h"

#include "sample_runs.h"

#include <stdio.h>

/* `properties` is NULL, or has names and values in turn. */
static const char *shard(const char *file, const char *number, const char *tests,
                         const char *const *properties) {
    g_autoptr(report) made = sample_report(tests);
    suite_add_property(sample_first_suite(made), "shard", number);
    for (; properties && *properties; properties += 2)
        sample_set(sample_first_suite(made), properties[0], properties[1]);
    return sample_save(made, file);
}

static finished *merge(const char *one, const char *other) {
    remove(harness_scratch("all.xml"));
    return harness_conform(NULL, WORDS("merge", "--junit", "all.xml", one, other));
}

static const char *merged(const char *expression) {
    return harness_xpath(harness_scratch("all.xml"), expression);
}

TEST(shards_join_into_the_report_of_the_whole_run) {
    g_autoptr(report) whole = sample_report("a=passed b=failed c=known_defect:x");
    g_autoptr(finished) run = merge(shard("2.xml", "2/2", "b=failed", NULL),
                                    shard("1.xml", "1/2", "a=passed c=known_defect:x", NULL));
    assert_status(run, 1);
    assert_string_equal(sample_file_text(harness_scratch("all.xml")),
                        sample_file_text(sample_save(whole, "whole.xml")));
}

TEST(a_missing_shard_is_red) {
    g_autoptr(finished) run =
        merge(shard("1.xml", "1/3", "a=passed", NULL), shard("3.xml", "3/3", "c=passed", NULL));
    assert_status(run, 1);
    assert_contains(run->out, "shard 2/3 is missing");
    assert_contains(merged("//error"), "shard 2/3 is missing");
    assert_string_equal(merged("concat(/*/@tests, /*/@errors)"), "31");
}

static void assert_refused(const char *second, const char *said) {
    g_autoptr(finished) run = merge(shard("1.xml", "1/2", "a=passed", NULL), second);
    assert_status(run, 2);
    assert_contains(run->err, said);
    assert_false(g_file_test(harness_scratch("all.xml"), G_FILE_TEST_EXISTS));
}

TEST(duplicate_and_mismatched_shards_are_refused) {
    assert_refused(shard("2.xml", "1/2", "a=passed", NULL),
                   "are both shard 1/2\n  missing: shard 2/2");
    assert_refused(shard("2.xml", "2/3", "b=passed", NULL), "one of 3");
    assert_refused(shard("2.xml", "3/2", "b=passed", NULL), "is no shard");
    assert_refused(shard("2.xml", NULL, "b=passed", NULL), "is no shard");
    assert_refused(shard("2.xml", "2/2", "a=passed", NULL), "both hold numeric.direct.saxpy.a");
    assert_refused(harness_write("2.xml", "<testsuites><testsuite"), "truncated");
    for (const char *const *name =
             WORDS("device", "driver", "tier", "seed", "selection", "clblast", "clblast_version");
         *name; name++) {
        g_autofree char *said = g_strdup_printf("mismatched: %s is", *name);
        assert_refused(shard("2.xml", "2/2", "b=passed", WORDS(*name, "another")), said);
    }
    g_autoptr(report) two = sample_report("b=passed");
    sample_set(sample_first_suite(two), "shard", "2/2");
    sample_suite(two, "Other", "b=passed");
    assert_refused(sample_save(two, "2.xml"), "the number of devices");
}

TEST(shards_of_different_builds_lists_or_plans_are_refused) {
    static const char *const rows[][2] = {
        {PROPERTY_CLBLAST_DIGEST, "different builds of CLBlast"},
        {"joclblast_digest", "different builds of JOCLBlast"},
        {PROPERTY_DEFECTS_DIGEST, "different lists of known defects"},
        {PROPERTY_PLAN_DIGEST, "different plans"},
        {PROPERTY_FAIL_ON, "--fail-on differs"},
        {"precisions", "precisions is 'x,y'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *first = shard("1.xml", "1/2", "a=passed", WORDS(rows[i][0], "x,y"));
        g_autoptr(finished) same = merge(
                                first, shard("2.xml", "2/2", "b=passed", WORDS(rows[i][0], "x,y"))),
                            other = merge(
                                first, shard("2.xml", "2/2", "b=passed", WORDS(rows[i][0], "x")));
        assert_status(same, 0);
        assert_status(other, 2);
        assert_contains(other->err, rows[i][1]);
    }
    assert_refused(shard("2.xml", "2/2", "b=skipped", WORDS("jni_skipped", "no Java")),
                   "only one of them could test JOCLBlast");
    g_autoptr(finished) reordered =
        merge(shard("1.xml", "1/2", "a=passed", WORDS(PROPERTY_FAIL_ON, "x,y")),
              shard("2.xml", "2/2", "b=passed", WORDS(PROPERTY_FAIL_ON, "y,x")));
    assert_status(reordered, 0);
}

TEST(records_add_up_and_one_shard_can_decide_the_status) {
    g_autoptr(report) one = sample_run("lib", "a=nan/y@0:x", "x y? z! w!"),
                      other = sample_run("lib", "b=nan/y@0,1:x+nan/y@2:y", "x y z! w?");
    sample_set(sample_first_suite(one), "shard", "1/2");
    sample_set(sample_first_suite(other), "shard", "2/2");
    sample_set(sample_first_suite(one), PROPERTY_FAIL_ON, "y");
    sample_set(sample_first_suite(other), PROPERTY_FAIL_ON, "y");
    sample_set(sample_first_suite(other), PROPERTY_UNMET, "no saxpi");
    sample_record(one, "x")->routines = g_strdup("sgemv,zgemv");
    sample_record(other, "x")->routines = g_strdup("dgemv,sgemv");
    sample_record(one, "x")->smallest = g_strdup("sgemv n=10");
    sample_record(other, "x")->smallest = g_strdup("dgemv n=1");
    sample_record(other, "x")->replay = g_strdup("its command");
    sample_record(other, "x")->overridden = (defect_count){2, 1};
    g_autoptr(finished) run = merge(sample_save(one, "1.xml"), sample_save(other, "2.xml"));
    assert_status(run, 2);
    assert_contains(run->out, "NOT RUN: no saxpi");
    assert_lacks(run->out, "which was not tried");
    g_autoptr(report) joined = junit_read(harness_scratch("all.xml"), NULL);
    const defect_record *x = sample_record(joined, "x");
    assert_true(x->own.tried == 8 && x->own.shown == 3 && x->overridden.shown == 1);
    assert_string_equal(x->routines, "dgemv,sgemv,zgemv");
    assert_string_equal(x->replay, "its command");

    assert_int_equal(defect_record_status(sample_record(joined, "y")), DEFECT_SEEN);
    assert_int_equal(defect_record_status(sample_record(joined, "z")), DEFECT_CANNOT_HAPPEN);
    assert_int_equal(defect_record_status(sample_record(joined, "w")), DEFECT_NOT_TRIED);
    assert_int_equal(sample_test(joined, 1)->failures->len, 2);
}

TEST(runners_may_have_different_processors) {
    g_autoptr(finished) run =
        merge(shard("1.xml", "1/2", "a=passed", WORDS("device_type", "CPU")),
              shard("2.xml", "2/2", "b=passed", WORDS("device_type", "CPU", "device", "Xeon")));
    assert_status(run, 0);
    assert_contains(run->out, "different processors");
}

TEST(a_defect_is_gone_only_if_no_shard_saw_it) {
    const char *first = shard("1.xml", "1/2", "a=passed",
                              WORDS("defect_gone", "x (2 cases): Wrong.", "defect_cases", "x 0/2"));
    g_autoptr(finished) seen =
        merge(first, shard("2.xml", "2/2", "b=known_defect:x",
                           WORDS("known_wrong_answer", "Wrong. [x]", "defect_cases", "x 3/4")));
    assert_status(seen, 0);
    assert_contains(merged("//*[@name='defect']/@value"), "\"tried\":6,\"shown\":3");
    assert_lacks(seen->out, "did not show");
    assert_contains(seen->out, "Wrong. No release fixes it yet. [x]");
    g_autoptr(finished) unseen =
        merge(first, shard("2.xml", "2/2", "b=passed", WORDS("known_wrong_answer", "Wrong. [x]")));
    assert_contains(merged("//*[@name='defect']/@value"), "not_shown");
    assert_lacks(unseen->out, "[x]");
}

/* As in `merge --junit shard-*.xml`, where the shell makes the first shard the output. */
TEST(a_shard_named_as_the_output_survives) {
    const char *first = shard("1.xml", "1/2", "a=passed", NULL), *text = sample_file_text(first);
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("merge", "--junit", first, shard("2.xml", "2/2", "b=passed", NULL)));
    assert_status(run, 2);
    assert_string_equal(sample_file_text(first), text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_join_into_the_report_of_the_whole_run),
        cmocka_unit_test(a_missing_shard_is_red),
        cmocka_unit_test(duplicate_and_mismatched_shards_are_refused),
        cmocka_unit_test(shards_of_different_builds_lists_or_plans_are_refused),
        cmocka_unit_test(records_add_up_and_one_shard_can_decide_the_status),
        cmocka_unit_test(runners_may_have_different_processors),
        cmocka_unit_test(a_defect_is_gone_only_if_no_shard_saw_it),
        cmocka_unit_test(a_shard_named_as_the_output_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
