/* The checks that the released libraries fail. A known defect excuses each, so an ordinary run
   stays green whether or not the check works. */
#include "trial.h"

#define RAW WORDS("--no-known-defects")
#define NULL_QUEUE_POINTER "arguments.direct.saxpy.null_queue_pointer"
#define WRAPPING_OFFSETS "arguments.*.saxpy.wrapping_offsets"
#define NEGATIVE_SIZES "arguments.jni.saxpy.negative_sizes"

static void assert_caught(trial asked, const char *words) {
    asked.standard = true;
    g_autoptr(finished) run = trial_run(asked);
    assert_all_red(run, "failure", words);
}

static void assert_passes(trial asked) {
    asked.standard = true;
    g_autoptr(finished) run = trial_run(asked);
    assert_all_green(run);
}

TEST(a_library_that_checks_everything_passes) {
    assert_passes((trial){"checks_everything",
                          NULL_QUEUE_POINTER "," WRAPPING_OFFSETS "," NEGATIVE_SIZES,
                          .options = RAW});
}

TEST(an_accepted_null_queue_pointer_is_red) {
    assert_caught((trial){"accepts_null_queue_pointer", NULL_QUEUE_POINTER, .options = RAW},
                  "queue is null, but the call succeeded");
}

TEST(an_accepted_wrapping_offset_is_red) {
    assert_caught((trial){"accepts_wrapping_offset", WRAPPING_OFFSETS, .options = RAW},
                  "x_offset is 2^64 - 1, but the call succeeded");
}

TEST(an_accepted_negative_size_is_red) {
    require_java();
    assert_caught((trial){"accepts_negative_size", NEGATIVE_SIZES, .options = RAW},
                  "n is -1, but the call succeeded");
}

/* The released jar throws for a short scalar, and has this fault for a short batch. */
TEST(a_short_array_that_throws_nothing_is_red) {
    require_java();
    assert_passes((trial){NULL, "arguments.jni.zaxpy.short_arrays"});
    assert_caught((trial){NULL, "arguments.jni.saxpybatched.short_arrays", .options = RAW},
                  "alphas is too short, but the call threw nothing");
}

TEST(a_complaint_of_the_jvm_is_red) {
    require_java();
    const char *test = "arguments.jni.zaxpy.minimum";
    assert_passes((trial){NULL, test, .options = RAW});
    assert_caught((trial){"calls_with_exception_pending", test}, "-Xcheck:jni objects");
}

TEST(a_scalar_taken_from_another_place_is_red) {
    require_java();
    const char *test = "api.jni.library.calling_convention";
    assert_passes((trial){NULL, test, "bundled", RAW});
    assert_caught((trial){NULL, test, REGISTER_STAND_IN, RAW},
                  "on the stack, and this CLBlast takes it in a register");
}

/* The lost size is the released jar's own fault. */
TEST(an_output_that_does_not_arrive_is_red) {
    require_java();
    const char *test = "api.jni.sgemmtempbuffersize.out_parameters";
    assert_passes((trial){NULL, test});
    assert_caught((trial){NULL, test, .options = RAW}, "gives 0 through the binding");
    assert_caught((trial){"event_unset", test}, "left the event null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_that_checks_everything_passes),
        cmocka_unit_test(an_accepted_null_queue_pointer_is_red),
        cmocka_unit_test(an_accepted_wrapping_offset_is_red),
        cmocka_unit_test(an_accepted_negative_size_is_red),
        cmocka_unit_test(a_short_array_that_throws_nothing_is_red),
        cmocka_unit_test(a_complaint_of_the_jvm_is_red),
        cmocka_unit_test(a_scalar_taken_from_another_place_is_red),
        cmocka_unit_test(an_output_that_does_not_arrive_is_red),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
