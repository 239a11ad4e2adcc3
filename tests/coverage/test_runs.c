/* `run --coverage` with the real library on PoCL. */
#include "support.h"

#include "covered.h"

#include <string.h>

#define RAGGED "saxpy n=7 x_inc=2"
#define WHOLE(width) "saxpy n=512 tuning=Xaxpy:VW=" width ",WGS=64,WPT=1\n"

static const char *property(const char *name) {
    return harness_xpath(harness_scratch("report.xml"),
                         phrase("string(//property[@name = '%s']/@value)", name));
}

static guint64 lines_that_ran(const char *cases) {
    g_autoptr(finished) run = covered_run(NULL, NULL, cases, "");
    assert_status(run, 0);
    return g_ascii_strtoull(property("coverage"), NULL, 10);
}

TEST(only_the_kernel_that_a_call_selects_has_run) {
    g_autoptr(finished) run = covered_run(NULL, NULL, RAGGED, "");
    assert_status(run, 0);
    assert_contains(tracefile(), RAN("Xaxpy"));
    assert_contains(tracefile(), NEVER_RAN("XaxpyFastest"));
    assert_contains(tracefile(), NEVER_RAN("Xgemv"));
    assert_contains(run->out, "\nCoverage: 4 of ");
    assert_lacks(run->out, "Never ran");
    assert_lacks(strstr(run->out, "\nNext:"), "--source");

    g_autoptr(finished) other = covered_run(NULL, NULL, WHOLE("1"), "--verbose");
    assert_contains(tracefile(), NEVER_RAN("Xaxpy"));
    assert_contains(tracefile(), RAN("XaxpyFastest"));
    assert_contains(other->out, "Never ran:\n    stand-in/");
    assert_contains(harness_read(harness_scratch("out.info.previous")), RAN("Xaxpy"));
}

/* A vector of four has a line for each element, and each set has a worker of its own. */
TEST(each_arm_counts_for_itself_and_workers_add_up) {
    guint64 narrow = lines_that_ran(WHOLE("1"));
    assert_int_equal(lines_that_ran(WHOLE("4")), narrow + 3);
    assert_int_equal(lines_that_ran(WHOLE("1") WHOLE("4")), narrow + 4);
}

TEST(what_ran_before_a_crash_is_counted) {
    g_autoptr(finished) run =
        covered_run(NULL, NULL, RAGGED " alpha=3", "--clblast " FAULTY_LIBRARY);
    assert_status(run, 1);
    assert_contains(run->out, "SIGABRT");
    assert_contains(tracefile(), RAN("Xaxpy"));
}

TEST(the_verdicts_are_those_of_a_run_without_probes) {
    g_autoptr(finished) with = covered_run(NULL, NULL, RAGGED " alpha=5\nsdot n=300\n",
                                           "--clblast " FAULTY_LIBRARY),
                        without = harness_conform(
                            NULL, WORDS("run", "--binding", "direct", "--device", "pocl", "--cases",
                                        "cases.txt", "--clblast", FAULTY_LIBRARY));
    assert_status(with, 1);
    assert_status(without, 1);
    assert_contains(with->out, "FAIL numeric.direct.saxpy.cases");
    g_autofree char *result = text_capture(without->out, "\nResult: .*", "\\0");
    assert_contains(result, "1 passed, 1 failed");
    assert_contains(with->out, result);
}

/* Only the baseline's call is shortened to whole work-groups, for which there is another kernel. */
TEST(a_baseline_is_not_counted) {
    const char *call = "saxpy n=65 alpha=5 tuning=Xaxpy:VW=1,WGS=64,WPT=1";
    g_autoptr(finished) alone = covered_run(NULL, NULL, call, "--clblast " FAULTY_LIBRARY);
    assert_contains(tracefile(), RAN("XaxpyFastest"));
    g_autoptr(finished) run = covered_run(NULL, NULL, call, "--baseline " FAULTY_LIBRARY);
    assert_status(run, 0);
    assert_contains(run->out, "\nCoverage: ");
    assert_contains(tracefile(), RAN("XaxpyFaster"));
    assert_contains(tracefile(), NEVER_RAN("XaxpyFastest"));
}

TEST(lcov_adds_the_shards_up_to_the_whole_and_genhtml_shows_it) {
    harness_require("genhtml");
    const char *cases = RAGGED "\nsdot n=300\n";
    guint64 whole = lines_that_ran(cases);
    for (int i = 1; i <= 2; i++) {
        g_autoptr(finished) run = covered_run(
            NULL, NULL, cases,
            phrase("--shard %d/2 && mv out.info %d.info && mv report.xml %d.xml", i, i, i));
        assert_status(run, 0);
        assert_lacks(run->out, phrase("Coverage: %" G_GUINT64_FORMAT " of", whole));
    }
    g_autoptr(finished) joined = harness_shell(
        NULL,
        "lcov -q --rc lcov_branch_coverage=1 -a 1.info -a 2.info -o all.info && "
        "genhtml --branch-coverage all.info -o html && \"$0\" merge 1.xml 2.xml --junit all.xml");
    assert_status(joined, 0);
    assert_contains(joined->out, phrase("%% (%" G_GUINT64_FORMAT " of ", whole));
    assert_contains(joined->out, " branches)");
    assert_lacks(joined->out, "Coverage:");
}

TEST(an_emulated_device_takes_its_vendors_path) {
    g_autoptr(finished) run =
        covered_run(NULL, NULL, "sgemm m=3 n=3 k=3", "--fast-compile --as-device 'AMD default'");
    assert_status(run, 0);
    assert_contains(tracefile(), RAN("GetGroupIDFlat"));
}

TEST(all_devices_never_resume_and_those_of_arm_are_named) {
    g_mkdir_with_parents(harness_scratch("made-up/src/database/kernels/xaxpy"), 0700);
    harness_write("made-up/src/database/kernels/xaxpy/xaxpy_32.hpp",
                  "\"Xaxpy\", Precision::kSingle, {\"VW\", \"WGS\", \"WPT\"}, {\n"
                  "{ kDeviceTypeGPU, \"ARM\", { { \"default\", {\n"
                  "  { Name{\"Mallet\"}, Params{ 2, 64, 1 } }, } } } },\n"
                  "{ kDeviceTypeAll, \"default\", { { \"default\", {\n"
                  "  { kDeviceNameDefault, Params{ 1, 64, 1 } }, } } } },\n}\n");
    const char *progress = harness_write("report.xml.progress", "Of another run.");
    g_autoptr(finished) run =
        covered_run(NULL, NULL, NULL, "--as-device all --tuning made-up --routine scopy");
    assert_status(run, 0);
    assert_contains(tracefile(), RAN("XcopyFast"));
    assert_contains(property("coverage"), "that CLBlast's own preprocessor rewrote");
    assert_string_equal(harness_read(progress), "Of another run.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_kernel_that_a_call_selects_has_run),
        cmocka_unit_test(each_arm_counts_for_itself_and_workers_add_up),
        cmocka_unit_test(what_ran_before_a_crash_is_counted),
        cmocka_unit_test(the_verdicts_are_those_of_a_run_without_probes),
        cmocka_unit_test(a_baseline_is_not_counted),
        cmocka_unit_test(lcov_adds_the_shards_up_to_the_whole_and_genhtml_shows_it),
        cmocka_unit_test(an_emulated_device_takes_its_vendors_path),
        cmocka_unit_test(all_devices_never_resume_and_those_of_arm_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
