/* A broken device beside the one under test. The stand-in for its driver is the doctor's. */
#include "trial.h"

#include <stdio.h>

#define PLATFORMS "devices.direct.sscal.two_platforms"
#define THREE "devices.direct.sscal.second_of_three"
/* One glob, since a test that is named by itself must not be skipped. */
#define BOTH "devices.direct.sscal.*t[hw][ro]*"

/* PoCL, the stand-in with these `kinds` of platform, and Oclgrind if it is wanted. */
static finished *run_beside(const char *kinds, bool oclgrind, trial asked) {
    g_autofree char *vendors = require_oclgrind();
    if (!oclgrind)
        remove(harness_scratch("vendors/oclgrind.icd"));
    harness_write("vendors/fake.icd", FAKE_DRIVER);
    g_setenv("FAKE_DRIVER", kinds, true);
    asked.variable = vendors;
    asked.standard = true;
    static const char *const on_pocl[] = {"--device", "pocl", NULL};
    asked.options = asked.options ? asked.options : on_pocl;
    return trial_run(asked);
}

TEST(it_is_left_out_and_named) {
    for (const char *const *kinds = WORDS("g", "x"); *kinds; kinds++) {
        g_autoptr(finished) run = run_beside(*kinds, false, (trial){.tests = BOTH});
        assert_status(run, 0);
        assert_string_equal(trial_property(PLATFORMS, "verdict"), "skipped");
        assert_contains(trial_value("//skipped/@message"), "no second OpenCL platform");
        assert_contains(harness_read(harness_scratch("report.xml")),
                        "was not chosen and fails by itself");
        assert_string_equal(trial_property(THREE, "verdict"), "passed");
    }
}

/* The ICD loader puts the platform with most CPUs first, so virtual devices change the order. */
TEST(virtual_devices_are_found_beside_it) {
    g_autoptr(finished) run = run_beside("d", false, (trial){.tests = THREE});
    assert_all_green(run);
}

TEST(the_others_are_still_tested) {
    g_autoptr(finished) right = run_beside("g", true, (trial){.tests = PLATFORMS});
    assert_all_green(right);
    g_autoptr(finished) wrong =
        run_beside("g", true, (trial){.fault = "second_device", .tests = PLATFORMS});
    assert_all_red(wrong, "failure", "on device 2 of 2 (Oclgrind");
}

TEST(one_that_cannot_even_be_described) {
    g_autoptr(finished) beside = run_beside("q", false, (trial){.tests = BOTH});
    assert_status(beside, 0);
    assert_string_equal(trial_property(THREE, "verdict"), "passed");
    const char *const *const choices[] = {WORDS("--device", "all"), WORDS("--seed", "1")};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(finished) run =
            run_beside("q", false, (trial){.tests = THREE, .options = choices[i]});
        assert_status(run, 2);
        assert_contains(run->err, "the driver of device 0:0 crashes or hangs");
    }
}

TEST(it_fails_if_it_was_chosen) {
    g_autoptr(finished) run = run_beside(
        "g", false,
        (trial){.tests = PLATFORMS, .options = WORDS("--device", "pocl", "--device", "fake")});
    assert_all_red(run, "failure", "clCreateContext failed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_left_out_and_named),
        cmocka_unit_test(virtual_devices_are_found_beside_it),
        cmocka_unit_test(the_others_are_still_tested),
        cmocka_unit_test(one_that_cannot_even_be_described),
        cmocka_unit_test(it_fails_if_it_was_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
