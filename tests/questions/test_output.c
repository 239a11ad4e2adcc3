/* What a library prints is a finding, and what a driver prints is none. */
#include "trial.h"

#define SIZES "numeric.direct.saxpy.sizes"
#define OFFSETS "numeric.direct.saxpy.offsets"
#define DIRECT "--binding", "direct"

static finished *run_talking(const char *fault, const char *tests, const char *const *options) {
    return trial_run(
        (trial){.fault = fault, .tests = tests, .library = TALKATIVE, .options = options});
}

TEST(each_way_to_print_is_red) {
    static const char *const ways[][2] = {{"printf", "standard output: 'Length "},
                                          {"stderr", "standard error: 'Status 0'"},
                                          {"write", "standard output: 'Done'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(finished) run =
            run_talking(ways[i][0], "numeric.*.saxpy.sizes", i ? WORDS(DIRECT) : NULL);
        assert_all_red(run, "failure", ways[i][1]);
    }
}

/* Cases are sent ahead here, so the supervisor alone could not tell which one printed. */
TEST(the_case_that_prints_is_found) {
    g_autoptr(finished) run = run_talking("printf", SIZES, WORDS(DIRECT));
    assert_contains(trial_property(SIZES, "smallest"), "saxpy n=5 ");
}

TEST(a_line_from_building_a_program_counts_in_each_test_of_it) {
    g_autoptr(finished) run = run_talking("while_building", SIZES "," OFFSETS, WORDS(DIRECT));
    assert_all_red(run, "failure", "'Preparing the kernels'");
    assert_lacks(run->out, "intermittent");
}

TEST(a_scenario_and_bench_see_it_too) {
    g_autoptr(finished) run =
        run_talking("write", "cache.direct.clearcache.rebuilds", WORDS(DIRECT));
    assert_all_red(run, "failure", "'Done'");
    g_autoptr(finished) timed =
        harness_conform(WORDS("FAULT=write"), WORDS("bench", "--clblast", TALKATIVE, "--cases",
                                                    harness_write("calls.txt", "saxpy n=64")));
    assert_status(timed, 1);
    assert_contains(timed->out, "'Done'");
}

TEST(the_reason_for_a_refusal_is_no_finding) {
    g_autoptr(finished) run =
        run_talking("explains", "arguments.direct.saxpy.zeros", WORDS(DIRECT));
    assert_all_green(run);
}

TEST(what_a_driver_prints_is_no_finding) {
    g_setenv("MEND", "chatter", true);
    g_autoptr(finished) run = trial_run((trial){.tests = SIZES,
                                                .library = TALKATIVE,
                                                .variable = "LD_PRELOAD=" MENDING,
                                                .options = WORDS(DIRECT)});
    g_unsetenv("MEND");
    assert_all_green(run);
}

static const char *listing(const char *subject) {
    g_autofree char *text = g_strdup_printf(
        "defects:\n  - {id: talks, summary: It talks., tests: '*', failure: output, subjects: %s,\n"
        "     clblast: {since: 9.0.0}}\n",
        subject);
    return harness_write("list.yaml", text);
}

TEST(an_entry_excuses_only_its_own_words) {
    for (int other = 0; other < 2; other++) {
        g_autoptr(finished) run =
            run_talking("printf", SIZES,
                        WORDS(DIRECT, "--clblast-version", "9.0.0", "--known-defects",
                              listing(other ? "stdout Width" : "stdout Length")));
        assert_status(run, other);
        assert_string_equal(trial_property(SIZES, "verdict"), other ? "failed" : "known_defect");
    }
}

TEST(a_comparison_sees_it_unless_the_baseline_could_not) {
    const char *list = listing("stdout Length");
    g_autoptr(finished) quiet = run_talking(NULL, SIZES, WORDS(DIRECT, "--known-defects", list));
    const char *before = harness_read(harness_scratch("report.xml"));
    harness_write("today.xml", before);
    harness_write("earlier.xml", harness_replace(before, "\"" CONFORM_VERSION "\"", "\"0.1.0\""));
    g_autoptr(finished) talking = run_talking(
        "printf", SIZES, WORDS(DIRECT, "--clblast-version", "9.0.0", "--known-defects", list));
    g_autoptr(finished) seen = harness_conform(NULL, WORDS("compare", "today.xml", "report.xml")),
                        unseen =
                            harness_conform(NULL, WORDS("compare", "earlier.xml", "report.xml"));
    assert_status(seen, 1);
    assert_contains(seen->out, "REGRESSED");
    assert_status(unseen, 0);
    assert_contains(unseen->out, "newly covered");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_to_print_is_red),
        cmocka_unit_test(the_case_that_prints_is_found),
        cmocka_unit_test(a_line_from_building_a_program_counts_in_each_test_of_it),
        cmocka_unit_test(a_scenario_and_bench_see_it_too),
        cmocka_unit_test(the_reason_for_a_refusal_is_no_finding),
        cmocka_unit_test(what_a_driver_prints_is_no_finding),
        cmocka_unit_test(an_entry_excuses_only_its_own_words),
        cmocka_unit_test(a_comparison_sees_it_unless_the_baseline_could_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
