/* Faults that change no result: Oclgrind's complaints turn the case that caused them red. */
#include "trial.h"

/* Returns the run of the same fault on PoCL. */
static finished *assert_seen_by_oclgrind(const char *fault, const char *words) {
    g_autofree char *vendors = require_oclgrind();
    trial asked = {NULL, "numeric.direct.saxpy.tight", .options = WORDS("--device", "oclgrind"),
                   .variable = vendors};
    g_autoptr(finished) right = trial_run(asked);
    assert_all_green(right);

    asked.fault = fault;
    g_autoptr(finished) wrong = trial_run(asked);
    assert_all_red(wrong, "failure", words);
    assert_contains(trial_text(asked.tests), "replay 'saxpy n=");

    asked.options = WORDS("--device", "pocl");
    return trial_run(asked);
}

TEST(a_discarded_read_past_a_buffer_is_red) {
    g_autoptr(finished) on_pocl =
        assert_seen_by_oclgrind("discarded_read", "the device reports an out-of-bounds read");
    assert_all_red(on_pocl, "failure", "the call read past the end of the x buffer");
}

/* This buffer of 4 bytes cannot both be aligned and end at a guard page. */
TEST(a_discarded_read_past_a_scratch_buffer_is_red) {
    g_autoptr(finished) on_pocl = assert_seen_by_oclgrind(
        "discarded_read_of_own_buffer", "the device reports an out-of-bounds read");
    assert_all_green(on_pocl);
}

TEST(a_data_race_is_red) {
    g_autoptr(finished) on_pocl =
        assert_seen_by_oclgrind("harmless_race", "the device reports a data race");
    assert_all_green(on_pocl);
}

/* The oclgrind command preloads the driver, whose calls of its own functions are not the library's.
 */
TEST(a_preloaded_driver_causes_no_leaks) {
    g_free(require_oclgrind());
#ifdef SANITIZED
    print_message("AddressSanitizer refuses to start behind a preloaded library\n");
    skip();
#endif
    g_autoptr(finished) run =
        trial_run((trial){NULL, "numeric.direct.saxpy.tight,cache.direct.clearcache.rebuilds",
                          .variable = "LD_PRELOAD=/usr/lib/oclgrind/liboclgrind-rt.so"});
    assert_all_green(run);
    assert_contains(run->out, "Oclgrind Simulator");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_discarded_read_past_a_buffer_is_red),
        cmocka_unit_test(a_discarded_read_past_a_scratch_buffer_is_red),
        cmocka_unit_test(a_data_race_is_red),
        cmocka_unit_test(a_preloaded_driver_causes_no_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
