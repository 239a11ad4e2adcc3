/* Exit 0 needs all that was asked for to have run, and the user's own calls to be right. */
#include "trial.h"

#include <string.h>

#define CASES(text, ...)                                                                           \
    (harness_write("calls.txt", text),                                                             \
     harness_conform(NULL, WORDS("run", "--cases", "calls.txt", "--fast-compile", "--junit",       \
                                 "report.xml", __VA_ARGS__)))
#define DIRECT "--binding", "direct"

TEST(a_listed_defect_in_the_users_call_is_red_and_so_is_its_replay) {
    g_autoptr(finished) run = CASES("shad n=3 beta=0 data=unread\n", DIRECT);
    assert_status(run, 1);
    assert_contains(run->out, "Workaround: With beta 0, fill y");
    assert_contains(run->out, "FAILED: your own calls went wrong");
    assert_lacks(run->out, "GEMM");
    g_autoptr(finished) again =
        harness_shell(NULL, trial_value("//property[@name = 'replay']/@value"));
    assert_status(again, 1);
}

TEST(a_line_that_did_not_run_is_named_with_its_reason) {
    require_pocl();
    static const char *const rows[][2] = {
        {"saxpy n=100000000000", "memory"},
        {"haxpy n=4", "half precision"},
        {"saxpy n=0", "does not promise what CBLAS does"},
        {"srot n=4", "does not implement"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat("saxpy n=10\n\n", rows[i][0], NULL);
        g_autoptr(finished) run = CASES(text, DIRECT, "--device", "pocl"),
                            timed = harness_conform(
                                NULL, WORDS("bench", "--cases", "calls.txt", "--device", "pocl"));
        assert_status(run, 2);
        assert_contains(run->out, "NOT RUN: calls.txt, line 3 (");
        assert_contains(strstr(run->out, "NOT RUN"), rows[i][1]);
        assert_status(timed, 2);
        assert_contains(timed->out, "NOT RUN: calls.txt, line 3 (");
    }
}

TEST(a_line_that_the_selection_leaves_out_was_not_asked_for) {
    g_autoptr(finished) run = CASES("sscal n=10\nsaxpy n=100000000000\n", DIRECT, "--routine",
                                    "sscal"),
                        absent = CASES("sscal n=10\n", DIRECT, "--routine", "sscal,sdot");
    assert_status(run, 0);
    assert_status(absent, 2);
    assert_contains(
        absent->out,
        "--routine sdot was asked for and did not run: the file of cases has no call of it.");
}

TEST(a_call_that_works_only_by_our_conversion_counts_if_the_binding_is_named) {
    require_java();
    const char *call = "caxpy n=8 alpha=2\n";
    g_autoptr(finished) unnamed = CASES(call, "--seed", "1");
    if (!strstr(unnamed->out, "were converted on their way"))
        skip();
    assert_status(unnamed, 0);
    assert_contains(unnamed->out, "[jni-complex-convention]");
    g_autoptr(finished) raw = CASES(call, "--binding", "jni", "--no-known-defects"),
                        own = CASES(call, "--binding", "jni", "--clblast", "bundled"),
                        beside = CASES(call, "--binding", "all,jni"),
                        named = CASES(call, "--binding", "jni"),
                        again =
                            harness_shell(NULL, trial_value("//property[@name = 'replay']/@value"));
    assert_status(raw, 1);
    assert_status(own, 0);
    assert_status(beside, 1);
    assert_status(named, 1);
    assert_contains(named->out, "in an application this call crashes");
    assert_status(again, 1);
}

#define TUNER CONFORM_SOURCE_DIR "/fixtures/tuning/tuner"
#define RUN "\"$0\" run --fast-compile --binding direct "
#define SWEEP RUN "--as-device all --tuning " CONFORM_SOURCE_DIR "/fixtures/tuning/tree-1 "

TEST(each_request_is_met_or_spoken_of) {
    static const struct {
        const char *script;
        int status;
        const char *said, *unsaid;
    } rows[] = {
        {RUN "--group threads --routine sdot,sswap", 0,
         "Left out by the other options: --routine sswap\n"},
        {RUN "--binding cxx --group threads", 0, "other options: --binding cxx\n"},
        {RUN "--group numeric,loading --routine saxpy", 0, "other options: --group loading\n"},
        {RUN "--group numeric --routine axpy --clblast " PARTIAL_STAND_IN, 2,
         "NOT RUN: --routine axpy: daxpy was asked for"},
        {RUN "--group numeric --routine srot,saxpy", 0, "nothing was computed: srot\n"},
        {"\"$0\" run --binding all,netlib --cases saxpy.txt --clblast " STAND_IN, 2,
         "--binding netlib cannot run"},
        {RUN "--cases saxpy.txt --baseline old.jar", 2, "would not be used"},
        {RUN "--tuning " TUNER "/clblast_xdot_2_64.json --routine sscal --group numeric,tuning", 2,
         "NOT RUN: --tuning"},
        {RUN "--tuning " TUNER " --test numeric.direct.saxpy.offsets", 2, "NOT RUN: --tuning"},
        {RUN "--tuning " TUNER " --cases saxpy.txt --as-device 'AMD default'", 2,
         "exclude each other"},
        {RUN "--tuning " TUNER " --routine saxpy --group tuning", 0,
         "1 of 2 parameter sets of --tuning"},
        {"FAULT=last_element \"$0\" bench --threshold 10000 --cases both.txt --baseline " STAND_IN,
         0, "'saxpy n=9 alpha=1' is not compared"},
        {SWEEP "--routine sscal", 0, "(precisions S)\nRight on every device that ran: sscal\n",
         "GEMM"},
        {RUN
         "--routine sscal --group numeric --as-device '6000 BroadWell' --as-device 'AMD default'",
         0, "\nAs:      AMD", "GEMM"},
        {"\"$0\" run --cases saxpy.txt", 0, "PASSED", "fortran"},
        {"\"$0\" run --cases saxpy.txt", 0, "PASSED", "converted"},
        {RUN "--test numeric.direct.saxpy.offsets", 0,
         "--test numeric.direct.saxpy.offsets  # more cases"},
        {RUN "--routine srot --baseline " REAL_LIBRARY, 0, "NO REGRESSION", "Next:"},
        {RUN "--test numeric.direct.sgemm.offsets --as-device '6000 BroadWell'", 0,
         "NOT EMULATED: "},
        {RUN "--cases had.txt --junit b.xml; " RUN "--cases wrong.txt --baseline b.xml", 1,
         "in 1 of 1 tests.\n"},
        {"\"$0\" bench --help", 0, "--classpath", "--python"},
    };
    harness_write("saxpy.txt", "saxpy n=9\n");
    harness_write("had.txt", "shad n=3\n");
    harness_write("wrong.txt", "shad n=3 beta=0 data=unread\n");
    harness_write("both.txt", "saxpy n=9\nsscal n=9\n");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(finished) run = harness_shell(NULL, rows[i].script);
        g_autofree char *all = g_strconcat(run->out, run->err, NULL);
        assert_status(run, rows[i].status);
        assert_contains(all, rows[i].said);
        if (rows[i].unsaid)
            assert_lacks(all, rows[i].unsaid);
    }
}

TEST(a_glob_that_no_shard_meets_is_unmet_once_they_are_merged) {
    g_autoptr(finished) run = harness_shell(
        NULL, "for i in 1 2 3; do \"$0\" run --binding direct --clblast " PARTIAL_STAND_IN
              " --shard $i/3 --junit $i.xml "
              "--test 'numeric.direct.saxpy.offsets,numeric.direct.ss[cw]a[lp].offsets' "
              ">/dev/null; done; \"$0\" merge [123].xml --junit report.xml");
    assert_status(run, 2);
    assert_contains(run->out, "NOT RUN: --test numeric.direct.ss[cw]a[lp].offsets was asked for");
}

TEST(every_device_that_is_named_is_emulated) {
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", DIRECT, "--test", "numeric.direct.saxpy.offsets",
                                    "--junit", "report.xml", "--as-device", "NVIDIA default",
                                    "--as-device", "AMD default", "--as-device", "nvidia default"));
    assert_status(run, 0);
    assert_string_equal(trial_value("count(//testsuite[testcase[not(skipped | error)]])"), "2");
}

TEST(an_option_with_one_value_is_refused_twice) {
    for (const char *const *option = WORDS("--tier", "--clblast", "--seed", "--shard", "--baseline",
                                           "--classpath", "--html", "--timeout");
         *option; option++) {
        g_autoptr(finished) run = harness_conform(NULL, WORDS("run", *option, "1", *option, "2"));
        assert_status(run, 2);
        assert_contains(run->err, " is given twice");
    }
    g_autoptr(finished) lists = harness_conform(
        NULL, WORDS("list", DIRECT, "--binding", "jni", "--test", "numeric.*.saxpy.sizes"));
    assert_string_equal(lists->out, "numeric.direct.saxpy.sizes\nnumeric.jni.saxpy.sizes\n");
}

TEST(a_binding_that_crashes_as_it_opens_is_not_absent) {
    harness_require(CONFORM_HOME "/python/bin/python");
    harness_write("modules/pyclblast.py", "import os\nos.abort()\n");
    g_autoptr(finished) run = harness_conform(WORDS("PYTHONPATH=modules"),
                                              WORDS("run", "--test", "numeric.*.saxpy.offsets"));
    assert_status(run, 2);
    assert_contains(run->err, "pyclblast is there, but cannot be opened");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listed_defect_in_the_users_call_is_red_and_so_is_its_replay),
        cmocka_unit_test(a_line_that_did_not_run_is_named_with_its_reason),
        cmocka_unit_test(a_line_that_the_selection_leaves_out_was_not_asked_for),
        cmocka_unit_test(a_call_that_works_only_by_our_conversion_counts_if_the_binding_is_named),
        cmocka_unit_test(each_request_is_met_or_spoken_of),
        cmocka_unit_test(a_glob_that_no_shard_meets_is_unmet_once_they_are_merged),
        cmocka_unit_test(every_device_that_is_named_is_emulated),
        cmocka_unit_test(an_option_with_one_value_is_refused_twice),
        cmocka_unit_test(a_binding_that_crashes_as_it_opens_is_not_absent),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
