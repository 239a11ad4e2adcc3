/* A call fails, and the doctor must find out why, or say that it has not. */
#include "fitting_set.h"

#include "staging.h"

#define CALL_SSCAL                                                                                 \
    "((int (*)" SSCAL_PARAMETERS ")dlsym(RTLD_NEXT, \"CLBlastSscal\"))"                            \
    "(n, alpha, x, offset, step, queue, event)"

/* An absent jar spares the stages that start a JVM. */
static finished *examine(const char *const *environment, const char *library) {
    staging_need_device();
    return staging_doctor(environment, WORDS("--device=pocl", "--classpath=absent.jar",
                                             library ? "--clblast" : NULL, library));
}
#define NO_JAR " classpath-entry-missing"

TEST(the_limits_are_below_the_parameters) {
    g_autoptr(finished) run = examine(WORDS("POCL_MAX_WORK_GROUP_SIZE=32"), NULL);
    assert_findings(run, "parameters-exceed-device" NO_JAR);
    assert_contains(run->out, "and the device allows 32");
    assert_contains(run->out, ",WGS=32,");
    assert_contains(run->out, "  Xgemm:GEMMK=");
    assert_contains(run->out, "With these sets, that call is right");
    assert_contains(run->out, "unset POCL_MAX_WORK_GROUP_SIZE");
}

TEST(every_set_shrinks_to_a_valid_one_that_fits) {
    enum { ITEMS = 16, BYTES = 8192 };
    FOR_EACH_IN (const tuning_set, each, tuning_generated_sets()) {
        tuning_set set = *each;
        set.precision = &precisions[PRECISION_Z];
        if (!set.kernel)
            continue;
        assert_true(fitting_set_shrink(&set, ITEMS, BYTES));
        assert_true(set.kernel->needs(set.values).valid && tuning_set_check(&set, NULL));
        assert_null(tuning_set_excess(&set, set.precision, ITEMS, BYTES));
    }
    tuning_set fixed = {kernel_find("Invert"), {16, 0, 4, 4}, .precision = precisions};
    assert_false(fitting_set_shrink(&fixed, 1, BYTES));
}

/* A stand-in for a driver that allows this kernel less than it states for the device. */
TEST(the_driver_allows_less_than_it_states) {
    const char *library = staging_wrapper(
        "libpicky.so",
        "#define _GNU_SOURCE\n#include <dlfcn.h>\n static long group = 1000;"
        "int CLBlastOverrideParameters(void *d, char *k, int p, long c, char **n, long *v) {"
        "  group = v[1]; return ((__typeof__(CLBlastOverrideParameters) *)"
        "  dlsym(RTLD_NEXT, __func__))(d, k, p, c, n, v); }"
        "int CLBlastSscal" SSCAL_PARAMETERS "{ return group > 16 ? -54 : " CALL_SSCAL "; }",
        NULL);
    g_autoptr(finished) run = examine(NULL, library);
    assert_findings(run, "parameters-exceed-device" NO_JAR);
    assert_contains(run->out, "With that set, the call is right");
}

TEST(the_build_options_lack_their_final_space) {
    g_autoptr(finished) run =
        examine(WORDS("CLBLAST_BUILD_OPTIONS=-cl-mad-enable", "POCL_AFFINITY=0"), NULL);
    assert_findings(run, "variable-at-fault" NO_JAR);
    assert_contains(run->out, "export CLBLAST_BUILD_OPTIONS='-cl-mad-enable '");
    assert_lacks(run->out, "unset POCL_AFFINITY");
}

TEST(an_unknown_cause_is_laid_on_nobody) {
    const char *library =
        staging_library("only/libclblast.so.1", "int CLBlastSscal(void) { return -11; }", NULL);
    /* It is also the system's, so there is no other to compare with. */
    g_autoptr(finished) run = examine(
        WORDS(text_of("LD_LIBRARY_PATH=%s", harness_scratch("only")), "POCL_AFFINITY=0"), library);
    assert_findings(run, "routine-fails" NO_JAR);
    assert_contains(run->out, "Unknown. The driver's compiler refuses");
    assert_contains(run->out, "It also fails without LD_LIBRARY_PATH, POCL_");
}

/* A stand-in for the Netlib API, which needs no device but insists on the first. */
#define NETLIB                                                                                     \
    "#include <stdlib.h>\n void cblas_sgemm(void) {}"                                              \
    "void cblas_sscal(int n, float alpha, float *x, int step) {"                                   \
    "  if (getenv(\"CLBLAST_DEVICE\") || getenv(\"CLBLAST_PLATFORM\")) abort();"                   \
    "  while (n--) x[n] *= alpha; }"

TEST(variables_send_the_netlib_api_to_no_device) {
    const char *library = staging_wrapper("libnetlib.so", NETLIB, NULL);
    g_autoptr(finished) run =
        examine(WORDS("CLBLAST_DEVICE=77", "CLBLAST_PLATFORM=gpu", "POCL_AFFINITY=0"), library);
    assert_findings(run, "classpath-entry-missing variable-at-fault");
    assert_contains(run->out, "\"unset CLBLAST_DEVICE\\nunset CLBLAST_PLATFORM\"");
    g_autoptr(finished) tests = harness_conform(
        WORDS("CLBLAST_DEVICE=77"),
        WORDS("run", "--clblast", library, "--test", "api.netlib.library.exports", "--jobs=1"));
    assert_contains(tests->out, "With CLBLAST_DEVICE=77, your own programs get no device");
}

TEST(a_clblast_stands_in_the_place_of_the_reference) {
    staging_need_device();
    const char *library =
        staging_library("libclblast.so.1.9", NETLIB "void CLBlastSgemm(void) {}",
                        WORDS(staging_library("libreal.so", "", WORDS("-lopenblas"))));
    harness_write("drop-in/README", "");
    harness_output(WORDS("ln", "-s", library, "drop-in/libblas.so.3"));
    g_autoptr(finished) run =
        harness_conform(WORDS(text_of("LD_PRELOAD=%s", harness_scratch("drop-in/libblas.so.3"))),
                        WORDS("replay", "saxpy", "--binding", "direct"));
    assert_status(run, 2);
    assert_contains(run->err, "not OpenBLAS: LD_PRELOAD leads to ");
    assert_contains(run->err, "[reference-is-clblast]");
    harness_output(WORDS("ln", "-s", library, "drop-in/libopenblas.so.0"));
    g_autoptr(finished) doctor =
        staging_doctor(WORDS(FAKE, "LD_LIBRARY_PATH=drop-in"), WORDS("--classpath=absent.jar"));
    assert_findings(doctor, "device-unusable reference-is-clblast" NO_JAR);
    assert_contains(doctor->out, "LD_LIBRARY_PATH leads to drop-in/libopenblas.so.0, a link to ");
    assert_lacks(doctor->out, "LD_PRELOAD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limits_are_below_the_parameters),
        cmocka_unit_test(every_set_shrinks_to_a_valid_one_that_fits),
        cmocka_unit_test(the_driver_allows_less_than_it_states),
        cmocka_unit_test(the_build_options_lack_their_final_space),
        cmocka_unit_test(an_unknown_cause_is_laid_on_nobody),
        cmocka_unit_test(variables_send_the_netlib_api_to_no_device),
        cmocka_unit_test(a_clblast_stands_in_the_place_of_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
