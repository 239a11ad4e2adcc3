/* What keeps an implementation from running is named, and gives no result. */
#include "text_file.h"

#include "java_blas.h"

#include <string.h>
#include <unistd.h>

static void expect_refusal(const char *binding, const char *library, const char *option,
                           const char *value, const char *reason) {
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--binding", binding, "--library", library, "--test",
                                    "*.dscal.sizes", option, value));
    assert_status(run, 2);
    assert_contains(run->err, reason);
}

TEST(jniblas_refuses_a_library_that_it_cannot_call) {
    static const char *const libraries[][2] = {
        {STAND_IN("wide"), "passes 32-bit integers, and this library takes 64-bit ones"},
        {STAND_IN("prefixed"), "this library's are like vendor_dgemm_"},
        {STAND_IN("f2c"), "returns a double, as f2c does"},
        {STAND_IN("only_c"), "--binding jniblas cannot run: the library has no Fortran names"}};
    require_jars();
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        expect_refusal("jniblas", libraries[i][0], NULL, NULL, libraries[i][1]);
}

/* A JNI library that looks up another property falls back on the system's BLAS. */
TEST(jniblas_must_be_shown_to_call_the_library) {
    require_jars();
    const char *file =
        phrase("resources/native/Linux-%s/*.so",
               g_str_has_prefix(harness_output(WORDS("uname", "-m")), "x86") ? "amd64" : "aarch64");
    expect_refusal("jniblas", STAND_IN("plain"), "--ludovic",
                   patched_classpath(file, "nativeLibPath", "unknownOption"),
                   ", not in " STAND_IN("plain"));
}

TEST(a_missing_jar_is_named) {
    require_jars();
    expect_refusal("f2jblas", STAND_IN("plain"), "--ludovic", "absent.jar", "absent.jar");
    expect_refusal("f2jblas", STAND_IN("plain"), "--ludovic", BLAS_JAR,
                   "which is in the jar of net.sourceforge.f2j:arpack_combined_all");
    expect_refusal("ludovic", STAND_IN("plain"), "--ludovic", F2J_JAR,
                   "which is in the jar of dev.ludovic.netlib:blas");
}

TEST(a_jvm_without_the_vector_module_is_named) {
    require_jars();
    const char *release = harness_scratch("old jvm/release"), *text = "MODULES=\"java.base\"\n";
    assert_true(text_file_write(release, text, strlen(text), NULL));
    assert_int_equal(symlink(CONFORM_JAVA_HOME "/lib", harness_scratch("old jvm/lib")), 0);
    expect_refusal("vectorblas", STAND_IN("plain"), "--java-home", harness_scratch("old jvm"),
                   "VectorBLAS needs the module jdk.incubator.vector");
}

TEST(only_its_own_functions_are_planned) {
    const char *ids = harness_output(
        WORDS(CONFORM_PROGRAM, "list", "--tier", "standard", "--binding", "java8blas"));
    assert_contains(ids, "numeric.java8blas.sdsdot.");
    assert_contains(ids, "arguments.java8blas.daxpy.short_buffers");
    assert_lacks(ids, ".dsdot.");
    assert_lacks(ids, ".zgemm.");
    assert_lacks(ids, ".scnrm2.");
}

TEST(naming_the_jars_selects_the_bindings) {
    require_jars();
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("run", "--ludovic", BLAS_JAR ":" F2J_JAR, "--test", "*.f2jblas.dasum.sizes"));
    assert_status(run, 0);
    assert_contains(run->out, "1 passed");
}

TEST(an_older_jar_is_a_baseline) {
    require_jars();
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--binding", "f2jblas", "--library", STAND_IN("plain"),
                                    "--test", "*.dasum.sizes", "--ludovic",
                                    patched_classpath("*/F2jBLAS.class", "dasumK", "dnrm2K"),
                                    "--baseline", BLAS_JAR));
    assert_status(run, 1);
    assert_contains(run->out, "REGRESS");
}

/* The script runs on the make-believe machine of tests/packaging, which logs what it would fetch.
 */
static bool fetches_the_jars(const char *arguments) {
    g_autoptr(finished) run = harness_shell(
        NULL,
        phrase("rm -rf 'their build' && mkdir 'their build' && ln -s \"$0\" 'their build/' && "
               "'" CONFORM_SOURCE_DIR "/tests/packaging/mock-machine' conform list %s",
               arguments));
    assert_status(run, 0);
    assert_false(g_file_test(harness_scratch("their build/lib/clblast-conform/jars/blas-3.2.0.jar"),
                             G_FILE_TEST_EXISTS));
    return g_file_test(harness_scratch("their build/lib/clblast-conform/ludovic/blas-3.2.0.jar"),
                       G_FILE_TEST_EXISTS);
}

TEST(the_jars_are_fetched_only_for_these_bindings) {
    assert_true(fetches_the_jars("--routine ddot --binding ludovic"));
    assert_true(fetches_the_jars("--routine ddot --binding=cblas,VectorBLAS"));
    assert_false(fetches_the_jars("--routine ddot"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jniblas_refuses_a_library_that_it_cannot_call),
        cmocka_unit_test(jniblas_must_be_shown_to_call_the_library),
        cmocka_unit_test(a_missing_jar_is_named),
        cmocka_unit_test(a_jvm_without_the_vector_module_is_named),
        cmocka_unit_test(only_its_own_functions_are_planned),
        cmocka_unit_test(naming_the_jars_selects_the_bindings),
        cmocka_unit_test(an_older_jar_is_a_baseline),
        cmocka_unit_test(the_jars_are_fetched_only_for_these_bindings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
