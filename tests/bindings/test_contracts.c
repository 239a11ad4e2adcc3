/* What only the Netlib API and the C++ API promise: each promise is kept by the stand-in, and each
   breach of it is red. */
#include "runs.h"

typedef struct {
    const char *fault, *binding, *test, *words;
} breach;

static const breach breaches[] = {
    {"zero_throws", "netlib", "numeric.netlib.saxpy.zero_sizes",
     "threw a C++ exception, which ends a C program, with the status -1017"},
    {"empty_sum_unset", "netlib", "numeric.netlib.ddot.zero_sizes", "elements of dot is wrong"},
    {"sign_ignored", "netlib", "numeric.netlib.cdotu.negative_increments", "_inc is negative"},
    {"whole_increments", "netlib", "numeric.netlib.cscal.tight",
     "the call read past the end of the x array"},
    {"counts_from_one", "netlib", "numeric.netlib.isamax.sizes", "the index in imax is wrong"},
    {"silent_refusal", "netlib", "arguments.netlib.sger.zeros", "without calling cblas_xerbla"},
    {"cxx_throws", "cxx", "arguments.cxx.saxpy.zeros", "threw std::length_error: n is 0"},
    {"retrieval_throws", "cxx", "api.cxx.library.no_throw",
     "RetrieveParameters with a null device threw std::invalid_argument"},
    {"retrieval_wrong", "cxx", "api.cxx.overrideparameters.retrieval", "gives WPT=7 for Xaxpy"},
    {"retrieval_ignores_precision", "cxx", "api.cxx.overrideparameters.retrieval",
     "after another precision's override"},
};

static void is_red(void **state) {
    const breach *row = *state;
    g_autoptr(finished) run = run_all_apis(row->fault, row->binding, row->test);
    assert_all_red(run, "failure", row->words);
}

TEST(all_is_green_without_a_fault) {
    g_autoptr(GString) tests =
        g_string_new("numeric.netlib.sger.zero_sizes,numeric.netlib.sger.negative_increments,"
                     "numeric.netlib.sger.tight,numeric.netlib.saxpy.negative_increments");
    for (size_t i = 0; i < G_N_ELEMENTS(breaches); i++)
        g_string_append_printf(tests, ",%s", breaches[i].test);
    g_autoptr(finished) run = run_all_apis(NULL, "netlib,cxx", tests->str);
    assert_all_green(run);
}

TEST(a_call_on_another_device_than_the_chosen_one_is_red) {
    require_cxx();
    require_pocl();
    for (int faulty = 0; faulty < 2; faulty++) {
        g_autoptr(finished) run =
            trial_run((trial){.fault = faulty ? "first_device" : NULL,
                              .tests = "numeric.netlib.saxpy.offsets",
                              .library = ALL_APIS,
                              .variable = "POCL_DEVICES=pthread pthread",
                              .options = WORDS("--binding", "netlib", "--device", "all")});
        assert_status(run, faulty);
        if (faulty)
            assert_contains(run->out, "a context for another device than the one that was chosen");
    }
}

/* The stand-in has no cblas_sgemm. OpenBLAS, which is in the same process, has one. */
TEST(a_function_of_the_reference_is_never_taken_for_the_librarys) {
    g_autoptr(finished) run = run_all_apis(NULL, "netlib", "api.netlib.library.exports");
    assert_status(run, 1);
    assert_contains(harness_read(harness_scratch("report.xml")), "cblas_sgemm");
    assert_lacks(harness_read(harness_scratch("report.xml")), "cblas_saxpy");
}

/* The stand-in passes CLBlast's answer on, which is not the first of these ties. */
TEST(only_a_strict_case_demands_the_first_of_tied_positions) {
    require_cxx();
    for (int strict = 0; strict < 2; strict++) {
        g_autofree char *text =
            g_strconcat("isamax n=3 data=ties data_at=2 strict=", strict ? "on" : "off", NULL);
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("replay", text, "--binding", "netlib", "--clblast",
                                        ALL_APIS, "--fast-compile", "--no-known-defects"));
        assert_status(run, strict);
    }
}

int main(void) {
    enum { OTHERS = 4 };
    struct CMUnitTest tests[OTHERS + G_N_ELEMENTS(breaches)] = {
        cmocka_unit_test(all_is_green_without_a_fault),
        cmocka_unit_test(a_call_on_another_device_than_the_chosen_one_is_red),
        cmocka_unit_test(a_function_of_the_reference_is_never_taken_for_the_librarys),
        cmocka_unit_test(only_a_strict_case_demands_the_first_of_tied_positions),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(breaches); i++)
        tests[OTHERS + i] = (struct CMUnitTest){
            .name = breaches[i].fault, .test_func = is_red, .initial_state = (void *)&breaches[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
