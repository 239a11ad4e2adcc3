/* `bench` on a stand-in whose SAXPY is wrong, or slower by a factor that no noise can hide. */
#include "trial.h"

/* No machine's noise reaches this threshold, and a pause of the stand-in far exceeds it. */
#define AGAINST(library, baseline)                                                                 \
    "--clblast", library, "--baseline", baseline, "--threshold", "300"
#define BENCH(fault, ...)                                                                          \
    harness_conform(WORDS("SLOW=" fault), WORDS("bench", "--junit", "report.xml", __VA_ARGS__))
#define SMALL_AXPY "--test", "speed.direct.saxpy.small"

TEST(alone_it_reports_speed_beside_its_yardsticks) {
    g_autoptr(finished) run = BENCH("", "--routine", "saxpy", "--html", "page.html");
    assert_status(run, 0);
    assert_true(
        g_regex_match_simple("^saxpy.large +\\d+ +[\\d.]+ .?s +[\\d.]+ GB/s +[\\d.]+% +[\\d.]+ ",
                             run->out, G_REGEX_MULTILINE, 0));
    assert_contains(run->out, "The device copies memory at");
    assert_contains(run->out, "PASSED: 4 calls timed, with right results.");
    assert_contains(harness_read(harness_scratch("page.html")), "\"unit\":\"GB/s\"");
}

TEST(a_slower_routine_fails_alone_and_with_its_cause) {
    g_autoptr(finished) run = BENCH("allocates", AGAINST(SLOW_STAND_IN, REAL_LIBRARY), "--test",
                                    "*.saxpy.small,*.sscal.small");
    assert_status(run, 1);
    assert_string_equal(trial_value("//testcase[failure]/@classname"), "speed.direct.saxpy");
    assert_string_equal(trial_value("count(//failure)"), "1");
    assert_contains(run->out, "The likely cause is more allocations in each call: 1, was 0.");
    assert_contains(run->out, "SLOWER: 1 of 2 calls takes more than 300% longer");
}

TEST(time_on_the_host_is_told_from_time_in_kernels) {
    g_autoptr(finished) slower = BENCH("pauses_every_other", AGAINST(SLOW_STAND_IN, REAL_LIBRARY),
                                       SMALL_AXPY),
                        faster = BENCH("pauses", AGAINST(REAL_LIBRARY, SLOW_STAND_IN), SMALL_AXPY);
    assert_status(slower, 1);
    assert_contains(slower->out, "The likely cause is the time on the host");
    assert_status(faster, 0);
    assert_contains(faster->out, "; 1 faster.");
}

TEST(an_interrupted_run_names_what_looked_slower) {
    g_autoptr(finished) run = BENCH("interrupts", AGAINST(SLOW_STAND_IN, REAL_LIBRARY), "--test",
                                    "*.saxpy.small,*.sscal.small");
    assert_contains(run->out, "INCOMPLETE: 2 of 2 tests did not run");
    assert_contains(run->out, "before it could rule out noise: speed.direct.saxpy.small (");
    assert_string_equal(trial_value("count(//property[contains(@value, 'times as long')])"), "1");
}

TEST(a_fast_wrong_answer_fails) {
    g_autoptr(finished) always = BENCH("skips", "--clblast", SLOW_STAND_IN, SMALL_AXPY),
                        later = BENCH("skips_repeats", "--clblast", SLOW_STAND_IN, SMALL_AXPY),
                        baseline = BENCH("skips", AGAINST(REAL_LIBRARY, SLOW_STAND_IN), SMALL_AXPY);
    assert_status(always, 1);
    assert_contains(always->out, "The smallest case found: 'saxpy n=1");
    assert_status(later, 1);
    assert_contains(later->out, "it takes repeats to show this");
    assert_status(baseline, 2);
    assert_contains(baseline->out, "not compared, since the baseline goes wrong");
}

TEST(compare_and_merge_read_its_reports) {
    harness_write("calls.txt", "saxpy n=64\nsscal n=64\n");
    g_autoptr(finished) run =
        harness_shell(NULL, "set -e; for i in 1 2; do \"$0\" bench --cases calls.txt --shard $i/2 "
                            "--junit $i.xml; done > /dev/null\n"
                            "\"$0\" merge 1.xml 2.xml --junit old.xml\n"
                            "SLOW=pauses \"$0\" bench --cases calls.txt --clblast " SLOW_STAND_IN
                            " --junit new.xml > /dev/null\n"
                            "\"$0\" compare old.xml new.xml --html page.html");
    assert_status(run, 0);
    assert_contains(run->out, "PASSED: 2 calls timed");
    assert_contains(run->out, "only `bench --baseline` can rule out noise");
    assert_contains(run->out, "speed.direct.saxpy.case_");
}

TEST(a_tuning_is_timed_against_the_devices_own_parameters) {
    harness_write("clblast_xaxpy_32.json",
                  "{\"kernel_family\": \"xaxpy\", \"precision\": \"32\", "
                  "\"best_parameters\": \"PRECISION=32 VW=2 WGS=32 WPT=2\"}");
    g_autoptr(finished) run = BENCH("", "--tuning", "clblast_xaxpy_32.json", "--threshold", "1000",
                                    SMALL_AXPY),
                        other =
                            BENCH("", "--tuning", "clblast_xaxpy_32.json", "--routine", "daxpy");
    assert_status(run, 0);
    assert_contains(run->out,
                    "The tuning is not shown to be faster: the 1 call whose kernels it changes");
    assert_status(other, 2);
    assert_contains(other->err, "no call to time that runs a kernel of the tuning");
}

TEST(a_tuning_that_brings_out_a_listed_defect_fails) {
    harness_write("calls.txt", "ssyrk n=100 k=4\n");
    g_autoptr(finished) run = BENCH("", "--cases", "calls.txt", "--tuning",
                                    CONFORM_SOURCE_DIR "/tests/parameters/harmful.json");
    assert_status(run, 1);
    assert_contains(run->out, "harmful.json should not be used: with it, ssyrk went wrong");
}

TEST(what_cannot_be_meant_is_refused) {
    harness_write("old.xml", "<testsuites/>");
    const char *const cases[][3] = {{"--baseline", "old.xml", "old.xml is no library"},
                                    {"--baseline", "missing.so", "there is no file missing.so"},
                                    {"--threshold", "10", "needs --baseline or --tuning"},
                                    {"--threshold", "-5", "needs a percentage"},
                                    {"--fast-compile", NULL, "as applications get them"},
                                    {"--test", "numeric.*", "speed.direct.sgemm.large"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(finished) run = BENCH("", cases[i][0], cases[i][1]);
        assert_status(run, 2);
        assert_contains(run->err, cases[i][2]);
    }
}

TEST(run_says_that_it_compared_no_speed) {
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("run", "--test", "numeric.direct.saxpy.offsets", "--baseline", REAL_LIBRARY));
    assert_status(run, 0);
    assert_contains(run->out,
                    " bench --baseline " REAL_LIBRARY "  # the speed, which was not measured");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alone_it_reports_speed_beside_its_yardsticks),
        cmocka_unit_test(a_slower_routine_fails_alone_and_with_its_cause),
        cmocka_unit_test(time_on_the_host_is_told_from_time_in_kernels),
        cmocka_unit_test(an_interrupted_run_names_what_looked_slower),
        cmocka_unit_test(a_fast_wrong_answer_fails),
        cmocka_unit_test(compare_and_merge_read_its_reports),
        cmocka_unit_test(a_tuning_is_timed_against_the_devices_own_parameters),
        cmocka_unit_test(a_tuning_that_brings_out_a_listed_defect_fails),
        cmocka_unit_test(what_cannot_be_meant_is_refused),
        cmocka_unit_test(run_says_that_it_compared_no_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
