/* Whole runs, by both bindings, on a library whose faults depend on the data and the buffers. */
#include "trial.h"

#include <string.h>

static const planted faults[] = {
    {"divides_by_largest_element", "numeric.*.saxpy.zeros", "only when data is zero"},
    {"last_infinity_skipped", "numeric.*.saxpy.infinity", "inf but is "},
    {"denormals_flushed", "numeric.*.saxpy.denormals", "of y is wrong"},
    {"tiny_alpha_is_zero", "numeric.*.saxpy.magnitudes", "of y "},
    {"one_buffer_one_offset", "numeric.*.saxpy.shared", "operands share a buffer"},
    {"same_operand_loses_a_term", "numeric.*.sdot.shared", "sdot n=2 shared=x,y"},
};

static finished *run_standard(const char *fault, const char *tests) {
    return trial_run(
        (trial){.fault = fault, .tests = tests, .library = DATA_FAULTS, .standard = true});
}

TEST(each_fault_is_found_and_explained) {
    /* A device may flush denormals, and PoCL does not. */
    require_pocl();
    g_autoptr(GString) all = g_string_new(NULL);
    for (const planted *each = faults; each < faults + G_N_ELEMENTS(faults); each++) {
        g_autoptr(finished) run = run_standard(each->fault, each->tests);
        assert_all_red(run, "failure", " should be ");
        assert_contains(trial_value("/"), each->words);
        g_string_append_printf(all, "%s,", each->tests);
    }
    g_autoptr(finished) sound = run_standard(NULL, all->str);
    assert_all_green(sound);
}

static finished *replay(const char *fault, const char *variable, const char *text) {
    g_autofree char *setting = g_strconcat("FAULT=", fault, NULL);
    return harness_conform(WORDS(setting, variable),
                           WORDS("replay", text, "--binding", "direct", "--fast-compile",
                                 "--no-known-defects", "--clblast", DATA_FAULTS));
}

TEST(replay_takes_any_scalar_and_says_what_it_could_not_judge) {
    static const char *const rows[][2] = {
        {"saxpy n=3 alpha=1e-60", "PASS"},
        {"saxpy n=3 alpha=-3e38", "PASS"},
        {"saxpy n=3 alpha=3e38 data=huge",
         "the computation may overflow, so of 3 results 3 may be"},
        {"saxpy n=3 alpha=1e60", "a scalar is not finite, so of 3 results 3 must only be infinite"},
        {"saxpy n=3 alpha=nan data=zero data_in=x", "3 cannot be judged"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(finished) run = replay("none", NULL, rows[i][0]);
        assert_status(run, 0);
        assert_contains(run->out, rows[i][1]);
    }
}

TEST(what_does_not_fit_is_refused_with_the_reason) {
    static const char *const cases[] = {"saxpy x_offset=1000000000000", "saxpy n=1000000000000",
                                        "sgemm m=400 n=400 k=1100000000"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(finished) run = replay("none", NULL, cases[i]);
        assert_status(run, 2);
        assert_contains(run->out, "too large for the device's memory: it needs a buffer of ");
    }
}

/* PoCL takes its memory from hwloc's description of the machine. Pages that nothing touches cost
   nothing, so any machine that grants the address space can cross 2^32 elements. */
#define LARGE_MACHINE "HWLOC_SYNTHETIC=node:1(memory=128GB) core:2 pu:1"

static void require_address_space(void) {
    require_pocl();
#ifndef __SANITIZE_ADDRESS__
    g_autofree void *room = g_try_malloc((size_t)17 << 30);
    if (room)
        return;
#endif
    print_message("there is no room for a buffer of 17 GiB\n");
    skip();
}

static void expect_far(const char *fault, const char *text, int status, const char *words) {
    g_autoptr(finished) run = replay(fault, LARGE_MACHINE, text);
    if (strstr(run->out, "too large for the device's memory")) {
        print_message("this PoCL does not take its memory from hwloc\n");
        skip();
    }
    assert_status(run, status);
    assert_contains(run->out, words);
}

TEST(a_far_operand_is_judged_and_so_is_the_place_that_32_bits_reach) {
    require_address_space();
    expect_far("none", "saxpy n=3 alpha=2 x_inc=536870920 y_offset=1073745000", 0, "PASS");
    expect_far("address_of_32_bits", "saxpy n=3 alpha=2 y_offset=1073745000", 1,
               "first: element 3176, where an index or address cut to 32 bits points");
    /* The released libraries cut their indices to an int. */
    expect_far("none", "saxpy alpha=2 y_offset=4294967304", 1, "first: element 8, ");
    expect_far("none", "saxpy alpha=2 y_offset=2147483656", 1, "first: element -2147483640, ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_found_and_explained),
        cmocka_unit_test(replay_takes_any_scalar_and_says_what_it_could_not_judge),
        cmocka_unit_test(what_does_not_fit_is_refused_with_the_reason),
        cmocka_unit_test(a_far_operand_is_judged_and_so_is_the_place_that_32_bits_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
