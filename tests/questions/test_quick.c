/* What the default run computes beyond each routine's first precision. */
#include "trial.h"

#define DSYRK "numeric.direct.dsyrk.device_tiles"
/* Its parameters have GEMMK 1 in double precision. */
#define EXPOSED "NVIDIA SM7.5 default"

static finished *run_quick(const char *tests, const char *option, const char *value) {
    return trial_run((trial){.tests = tests,
                             .library = REAL_LIBRARY,
                             .options = WORDS("--binding", "direct", option, value)});
}

TEST(a_fault_of_double_precision_is_met_in_gemm) {
    g_setenv("MEND", "spoil_double", true);
    g_autoptr(finished) run = trial_run((trial){.tests = "numeric.*.dgemm.*",
                                                .library = REAL_LIBRARY,
                                                .variable = "LD_PRELOAD=" MENDING,
                                                .options = WORDS("--binding", "direct")});
    g_unsetenv("MEND");
    assert_all_red(run, "failure", "CLBlastDgemm");
    assert_string_equal(trial_value("count(//failure[contains(., 'tuning=GemmRoutine')])"), "1");
}

TEST(gemm_is_listed_in_every_precision_and_the_list_knows_no_device) {
    g_autoptr(finished) plain = harness_conform(NULL, WORDS("list")),
                        emulated = harness_conform(NULL, WORDS("list", "--as-device", EXPOSED));
    assert_string_equal(plain->out, emulated->out);
    for (const char *letter = "sdczh"; *letter; letter++) {
        g_autofree char *id = g_strdup_printf("numeric.direct.%cgemm.device_gemm_tiles", *letter);
        assert_contains(plain->out, id);
    }
}

TEST(an_exposed_function_runs_also_without_the_lists) {
    g_autoptr(finished) run = run_quick("numeric.*.dsyrk.*", "--as-device", EXPOSED);
    assert_status(run, 0);
    assert_string_equal(trial_property(DSYRK, "defects"), "rank-k-skips-wrong-triangle");
    g_autoptr(finished) raw =
        run_quick("numeric.*.dsyrk.*", "--as-device=" EXPOSED, "--no-known-defects");
    assert_status(raw, 1);
}

TEST(a_users_entry_exposes_a_function_and_one_that_is_spared_loses_no_coverage) {
    const char *tests = "numeric.*.saxpy.offsets,numeric.*.dscal.*",
               *id = "numeric.direct.dscal.device_tiles";
    const char *list =
        harness_write("list.yaml", "defects:\n  - {id: ours, summary: It is wrong., "
                                   "routines: scal, when: WGS > 1, failure: value}\n");
    g_autoptr(finished) exposed = run_quick(tests, "--known-defects", list);
    assert_string_equal(trial_property(id, "verdict"), "passed");
    harness_write("before.xml", harness_read(harness_scratch("report.xml")));
    g_autoptr(finished) spared = run_quick(tests, "--baseline", "before.xml");
    assert_string_equal(trial_property(id, "spared"), "yes");
    assert_status(spared, 0);
    g_autoptr(finished) named = run_quick(id, NULL, NULL);
    assert_all_green(named);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_of_double_precision_is_met_in_gemm),
        cmocka_unit_test(gemm_is_listed_in_every_precision_and_the_list_knows_no_device),
        cmocka_unit_test(an_exposed_function_runs_also_without_the_lists),
        cmocka_unit_test(a_users_entry_exposes_a_function_and_one_that_is_spared_loses_no_coverage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
