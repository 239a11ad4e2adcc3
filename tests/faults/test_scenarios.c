/* The faults that the devices, threads and cache groups look for, and a changed enum value. */
#include "trial.h"

static const planted faults[] = {
    {"transpositions_exchanged", "constants.*.transpose.behaviour", "given cblas's values (ctrmv "},
    {"second_device", "devices.*.sscal.second_of_three,devices.*.sscal.s*_context*",
     "the call returned -45", .standard = true, .needs_pocl = true},
    {"second_device", "devices.*.sscal.sub_devices", "the call returned -45", .standard = true,
     .needs_pocl = true},
    {"offsets_from_parent", "devices.*.saxpy.sub_buffers", "with all operands in one buffer (",
     .standard = true},
    {"dot_keeps_first_queue", "threads.*.sdot.warm_own_*", "put work on another queue",
     .standard = true},
    {"dot_keeps_first_queue", "devices.*.sdot.several_queues", "put work on another queue"},
    {"idle_after_foreign_buffer", "devices.*.sscal.foreign_buffer",
     "after a buffer of another context (", .standard = true},
    {"dies_after_foreign_buffer", "devices.direct.sscal.foreign_buffer", "SIGABRT",
     .standard = true, .dies = true},
    {"only_in_first_context", "cache.*.saxpy.recreated_context", "a call in a recreated context (",
     .standard = true},
    {"repeated_if_cleared_in_flight", "cache.*.clearcache.in_flight",
     "queued while the cache was cleared", .standard = true},
    {"keeps_first_queue", "cache.*.saxpy.first_call", "put work on another queue",
     .standard = true},
    {"when_calls_overlap", "threads.*.saxpy.cold_*,threads.*.saxpy.warm_*", "call 1 of thread ",
     .standard = true},
    {"cache_never_clears", "cache.*.clearcache.rebuilds",
     "the call after CLBlastClearCache built 0 program(s) from source"},
    {"cache_never_clears", "cache.*.clearcache.lets_go",
     "the references to OpenCL programs have changed by +2", .standard = true},
    {"cache_never_keeps", "cache.*.saxpy.first_call,cache.*.saxpy.new_context",
     "program(s) from source, and should build none", .standard = true},
    {"leaks_buffer", "numeric.*.saxpy.sizes", "leaks 1 reference(s) to an OpenCL buffer"},
#ifndef SANITIZED /* whose allocator the C library cannot measure, so that the scenario skips */
    {"leaks_host_memory", "cache.*.saxpy.leaks", "bytes of host memory", .standard = true},
    {"refuses_now_and_then", "cache.*.saxpy.leaks", "repetition 700 of one call (",
     .standard = true},
    {"wrong_now_and_then", "cache.direct.saxpy.leaks", " of one call (", .standard = true},
    {"cache_never_keeps", "cache.direct.saxpy.leaks", "3 repetitions of one call built 3 programs",
     .standard = true},
#endif
    {"always_crash_at_exit", "cache.*.exit_*cleared", "at exit", .standard = true, .dies = true},
};

/* Oclgrind's driver is the second platform. */
TEST(a_failing_second_platform_is_red) {
    g_autofree char *vendors = require_oclgrind();
    trial asked = {NULL, "devices.direct.sscal.two_platforms", .options = WORDS("--device", "pocl"),
                   .variable = vendors, .standard = true};
    g_autoptr(finished) right = trial_run(asked);
    assert_all_green(right);
    asked.fault = "second_device";
    g_autoptr(finished) wrong = trial_run(asked);
    assert_all_red(wrong, "failure", "on device 2 of 2 (Oclgrind");
}

TEST(what_opencl_leaves_undefined_is_not_judged) {
    for (const char *const *fault = WORDS("skips_foreign_buffer", "dies_of_foreign_buffer"); *fault;
         fault++) {
        g_autoptr(finished) run =
            trial_run((trial){*fault, "devices.*.sscal.foreign_buffer", .standard = true});
        assert_all_green(run);
    }
    assert_contains(trial_text("devices.direct.sscal.foreign_buffer"), "which OpenCL allows");
}

TEST(a_function_that_the_library_lacks_is_no_crash) {
    g_autoptr(finished) run = trial_run((trial){NULL,
                                                "devices.direct.sdot.several_queues,devices.direct."
                                                "strmv.sub_buffers,constants.direct.side.behaviour",
                                                PARTIAL_STAND_IN, .standard = true});
    assert_status(run, 2);
    assert_string_equal(trial_value("count(//skipped[contains(@message, 'lacks')])"), "3");
}

TEST(a_fill_cache_that_fills_nothing_is_red) {
    trial asked = {NULL, "cache.*.fillcache.complete", PARTIAL_STAND_IN, .standard = true};
    g_autoptr(finished) right = trial_run(asked);
    assert_all_green(right);
    asked.fault = "fills_nothing";
    g_autoptr(finished) wrong = trial_run(asked);
    assert_all_red(wrong, "failure", "CLBlastFillCache omits axpy");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failing_second_platform_is_red),
        cmocka_unit_test(what_opencl_leaves_undefined_is_not_judged),
        cmocka_unit_test(a_function_that_the_library_lacks_is_no_crash),
        cmocka_unit_test(a_fill_cache_that_fills_nothing_is_red)};
    int of_faults = trial_run_planted(faults, G_N_ELEMENTS(faults));
    int others = cmocka_run_group_tests(tests, NULL, NULL);
    return of_faults == 1 ? of_faults : others;
}
