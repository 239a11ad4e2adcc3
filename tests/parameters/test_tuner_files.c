/* The verdict on a user's own tuning. */
#include "trial.h"

#define HARMFUL CONFORM_SOURCE_DIR "/tests/parameters/harmful.json"
#define HARMLESS CONFORM_SOURCE_DIR "/fixtures/tuning/tuner/clblast_xaxpy_32.json"

static finished *run_with(const char *file, const char *routines) {
    return trial_run((trial){.tests = "tuning.*",
                             .library = REAL_LIBRARY,
                             .options = WORDS("--tuning", file, "--routine", routines)});
}

static const char *harm(void) {
    return trial_value("//property[@name = 'harmful_tuning']/@value");
}

TEST(a_file_is_tried_on_every_routine_of_its_kernel_and_precision) {
    g_autoptr(finished) run =
        harness_shell(NULL, "\"$0\" list --group tuning --binding direct --tuning '" HARMFUL
                            "' | cut -d. -f3 | xargs");
    assert_string_equal(run->out,
                        "sgemm sgemmbatched sgemmstridedbatched sgemmwithtempbuffer ssymm "
                        "ssyr2k ssyrk strmm strsm\n");
}

TEST(a_file_that_brings_out_a_listed_defect_should_not_be_used) {
    g_autoptr(finished) run = run_with(HARMFUL, "ssyrk,ssyr2k");
    assert_all_red(run, "failure", "known defect: With parameters that have GEMMK 1");
    assert_contains(harm(), "harmful.json");
    assert_contains(harm(), "should not be used: with it, ssyr2k and ssyrk went wrong");
    assert_contains(harm(), "rank-k-skips-wrong-triangle");
    assert_contains(run->out, "HARMFUL TUNING");
    g_autoptr(finished) again =
        harness_shell(NULL, trial_value("substring-before(//failure, '\n')"));
    assert_status(again, 1);
}

TEST(a_harmless_file_passes) {
    g_autoptr(finished) run = run_with(HARMLESS, "saxpy,sscal");
    assert_all_green(run);
    assert_string_equal(harm(), "");
}

TEST(a_library_that_is_wrong_anyway_is_not_blamed_on_the_file) {
    g_autoptr(finished) run = trial_run(
        (trial){"last_element", "tuning.direct.saxpy.*", .options = WORDS("--tuning", HARMLESS)});
    assert_status(run, 1);
    assert_string_equal(harm(), "");
}

TEST(a_file_that_the_device_cannot_run_is_not_approved) {
    const char *file =
        harness_write("large.json", harness_replace(harness_read(HARMLESS), "WGS=64", "WGS=16384"));
    g_autoptr(finished) run =
        trial_run((trial){.tests = "tuning.direct.saxpy.*,numeric.direct.saxpy.scalars",
                          .library = REAL_LIBRARY,
                          .options = WORDS("--tuning", file)});
    assert_status(run, 2);
    assert_contains(trial_value("//property[@name = 'unmet']/@value"), "work-groups of 16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_tried_on_every_routine_of_its_kernel_and_precision),
        cmocka_unit_test(a_file_that_brings_out_a_listed_defect_should_not_be_used),
        cmocka_unit_test(a_harmless_file_passes),
        cmocka_unit_test(a_library_that_is_wrong_anyway_is_not_blamed_on_the_file),
        cmocka_unit_test(a_file_that_the_device_cannot_run_is_not_approved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
