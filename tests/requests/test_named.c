/* What is asked for by name runs, or the exit status says that it did not. */
#include "trial.h"

#define GOOD "numeric.direct.saxpy.scalars"

TEST(each_id_and_glob_must_match_a_test_of_the_tier) {
    static const char *const rows[][2] = {
        {GOOD ",numeric.direct.saxpy.ofsets", "did you mean 'numeric.direct.saxpy.offsets'"},
        {"*.nosuch.*," GOOD, "--test *.nosuch.* matches no test of the quick tier"},
        {GOOD ",numeric.direct.dgemm.sizes", "--tier standard has it"},
        {GOOD ",numeric.*.large", "--tier full has it"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(finished) run = harness_conform(NULL, WORDS("list", "--test", rows[i][0]));
        assert_status(run, 2);
        assert_contains(run->err, rows[i][1]);
    }
}

TEST(another_option_may_leave_an_id_out) {
    static const char *const rows[][3] = {
        {GOOD ",numeric.jni.saxpy.scalars", "--binding", "direct"},
        {GOOD ",events.direct.saxpy.*", "--group", "numeric"},
        {GOOD ",numeric.direct.sdot.sizes", "--routine", "saxpy"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("list", "--test", rows[i][0], rows[i][1], rows[i][2]));
        assert_status(run, 0);
        assert_string_equal(run->out, GOOD "\n");
    }
}

/* The partial stand-in has SAXPY alone. */
static void assert_unmet(const char *tests, const char *routines, const char *sentence) {
    g_autoptr(finished) run =
        trial_run((trial){.tests = tests,
                          .library = PARTIAL_STAND_IN,
                          .options = WORDS("--binding", "direct", "--routine", routines)});
    assert_status(run, *sentence ? 2 : 0);
    assert_string_equal(trial_value("//property[@name = 'unmet']/@value"), sentence);
}

TEST(a_function_that_was_named_and_is_missing_is_no_pass) {
    assert_unmet("numeric.*.scalars", "saxpy,sscal",
                 "--routine sscal was asked for and did not run: this CLBlast lacks the function.");
    assert_unmet(GOOD ",numeric.direct.sscal.scalars", "s*",
                 "--test numeric.direct.sscal.scalars was asked for and did not run: this CLBlast "
                 "lacks the function.");
    assert_unmet(
        "numeric.*.scalars", "axpy",
        "--routine axpy: daxpy was asked for and did not run: this CLBlast lacks the function.");
    assert_unmet(GOOD, "axpy", "");
}

TEST(a_precision_that_the_device_lacks_is_no_fault) {
    require_pocl();
    g_autoptr(finished) run =
        trial_run((trial){.tests = GOOD ",numeric.direct.haxpy.scalars",
                          .options = WORDS("--routine", "saxpy,haxpy", "--device", "pocl")});
    assert_status(run, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_id_and_glob_must_match_a_test_of_the_tier),
        cmocka_unit_test(another_option_may_leave_an_id_out),
        cmocka_unit_test(a_function_that_was_named_and_is_missing_is_no_pass),
        cmocka_unit_test(a_precision_that_the_device_lacks_is_no_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
