/* The tests of the Tune functions, and what only C++ can print. */
#include "runs.h"

static finished *run_tuner(const char *fault, const char *tests) {
    require_cxx();
    g_autofree char *variable = g_strconcat("FAULT=", fault, NULL);
    return harness_conform(WORDS(variable),
                           WORDS("run", "--tier", "full", "--test", tests, "--binding", "cxx",
                                 "--clblast", ALL_APIS, "--fast-compile", "--junit", "report.xml"));
}

TEST(each_fault_of_a_tuner_is_red) {
    static const char *const faults[][3] = {
        {"tuner_forgets_a_parameter", "tuning.cxx.tunexdot.usable", "not all of Xdot's parameters"},
        {"tuner_finds_a_harmful_set", "tuning.cxx.tunexdot.usable", "TuneXdot"},
        {"tuner_needs_whole_groups", "tuning.cxx.tunexdot.small", "-2040"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(finished) run = run_tuner(faults[i][0], faults[i][1]);
        assert_all_red(run, "failure", faults[i][2]);
    }
}

TEST(without_one_it_is_green) {
    g_autoptr(finished) run = run_tuner(NULL, "tuning.cxx.tunexdot.*");
    assert_all_green(run);
    assert_string_equal(trial_property("tuning.cxx.tunexdot.usable", "verdict"), "passed");
}

TEST(a_line_on_the_standard_stream_of_cxx_is_red) {
    g_autoptr(finished) run = run_all_apis("cxx_streams", "cxx", "numeric.cxx.saxpy.offsets");
    assert_all_red(run, "failure", "standard output: 'Length ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_of_a_tuner_is_red),
        cmocka_unit_test(without_one_it_is_green),
        cmocka_unit_test(a_line_on_the_standard_stream_of_cxx_is_red),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
