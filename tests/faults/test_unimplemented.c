/* The routines that CLBlast lacks are judged like any other once a release implements them. */
#include "trial.h"

#define EACH_ROUTINE(aspect)                                                                       \
    "numeric.*.srotg." aspect ",numeric.*.srotmg." aspect ",numeric.*.srot." aspect                \
    ",numeric.*.srotm." aspect ",numeric.*.stbsv." aspect ",numeric.*.stpsv." aspect

TEST(the_documented_refusal_passes_with_a_note) {
    g_autoptr(finished) run = trial_run((trial){NULL, EACH_ROUTINE("offsets")});
    assert_all_green(run);
    assert_contains(trial_text("numeric.direct.stbsv.offsets"), "CLBlastNotImplemented");
}

TEST(right_implementations_are_green) {
    g_autoptr(finished) run = trial_run((trial){"host_right", EACH_ROUTINE("*"), .standard = true});
    assert_all_green(run);
    assert_lacks(trial_value("/"), "CLBlastNotImplemented");
}

TEST(wrong_implementations_are_red) {
    g_autoptr(finished) run =
        trial_run((trial){"host_wrong", EACH_ROUTINE("offsets"), .standard = true});
    assert_all_red(run, "failure", " should be ");
    assert_string_equal(trial_value("count(//testcase[contains(@classname, 'direct')])"), "6");
    assert_contains(trial_text("numeric.direct.stpsv.offsets"), "(residual ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_documented_refusal_passes_with_a_note),
        cmocka_unit_test(right_implementations_are_green),
        cmocka_unit_test(wrong_implementations_are_red),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
