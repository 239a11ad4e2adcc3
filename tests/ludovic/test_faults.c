/* A planted fault turns the run red through each implementation. */
#include "java_blas.h"

#define REPORT "report.xml"

static finished *run_on_stand_in(const char *fault, const char *binding, const char *tests,
                                 const char *classpath) {
    return harness_conform(WORDS(phrase("STAND_IN_FAULT=%s", fault)),
                           WORDS("run", "--library", STAND_IN("plain"), "--binding", binding,
                                 "--test", tests, "--ludovic", classpath, "--junit", REPORT));
}

#define RELEASED BLAS_JAR ":" F2J_JAR

TEST(a_wrong_library_is_red_through_jniblas_alone) {
    require_jars();
    g_autoptr(finished) run =
        run_on_stand_in("sum_too_large", "ludovic", "*.dasum.sizes", RELEASED);
    assert_status(run, 1);
    assert_contains(run->out, "FAIL numeric.jniblas.dasum.sizes");
    assert_contains(run->out, "So the fault lies in the library");
    assert_contains(run->out, "FAILED: 1 of 5 tests");
    assert_string_equal(
        harness_xpath(harness_scratch(REPORT), "//property[@name='jniblas_calls']/@value"),
        STAND_IN("plain"));
}

/* Java's arrays are exactly as long as they need be in these cases. */
TEST(a_native_write_outside_an_array_is_seen) {
    require_jars();
    for (const char *const *fault = WORDS("none", "writes_after", "writes_before"); *fault;
         fault++) {
        g_autoptr(finished) run =
            harness_conform(WORDS(phrase("STAND_IN_FAULT=%s", *fault)),
                            WORDS("replay", "dcopy n=3 buffers=bare", "--library",
                                  STAND_IN("plain"), "--binding", "jniblas"));
        bool sound = g_str_equal(*fault, "none");
        assert_status(run, !sound);
        if (!sound)
            assert_contains(run->out, "of y_buffer changed that the call must not write");
    }
}

/* With the two names exchanged, a class computes the norm where it should sum. */
TEST(a_patched_class_is_red_through_its_own_binding) {
    static const char *const classes[][2] = {{"f2jblas", "*/F2jBLAS.class"},
                                             {"java8blas", "*/Java8BLAS.class"},
                                             {"java11blas", "*/Java11BLAS.class"},
                                             {"vectorblas", "*/VectorBLAS.class"}};
    require_jars();
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        g_autoptr(finished) run =
            run_on_stand_in("none", phrase("%s,jniblas", classes[i][0]), "*.dasum.sizes",
                            patched_classpath(classes[i][1], "dasumK", "dnrm2K"));
        assert_status(run, 1);
        assert_contains(run->out, phrase("FAIL numeric.%s.dasum.sizes", classes[i][0]));
        assert_contains(run->out, "FAILED: 1 of 2 tests");
    }
}

TEST(invalid_calls_must_throw_their_own_exceptions) {
    const char *tests = "*.dgemm.short_buffers,*.dgemm.null_references,arguments.*.dgemm.zeros,*."
                        "dgemm.leading_dimensions";
    require_jars();
    g_autoptr(finished) right =
        harness_conform(NULL, WORDS("run", "--tier", "standard", "--binding", "java8blas", "--test",
                                    tests, "--junit", REPORT));
    assert_status(right, 0);
    assert_contains(right->out, "4 passed");
    g_autoptr(finished) wrong = harness_conform(
        NULL, WORDS("run", "--tier", "standard", "--binding", "java8blas", "--test", tests,
                    "--junit", REPORT, "--ludovic",
                    patched_classpath("*/AbstractBLAS.class", "java/lang/IllegalArgumentException",
                                      "javax/naming/NameNotFoundException")));
    assert_status(wrong, 1);
    assert_contains(wrong->out, ", not IllegalArgumentException");
    assert_contains(wrong->out, "FAILED: 2 of 4 tests");
}

TEST(java_threads_call_at_once) {
    require_jars();
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--tier", "standard", "--binding", "jniblas,java8blas",
                                    "--test", "threads.*.ddot.together", "--junit", REPORT));
    assert_status(run, 0);
    assert_contains(run->out, "2 passed");
    assert_contains(run->out, "(66 calls judged)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_library_is_red_through_jniblas_alone),
        cmocka_unit_test(a_native_write_outside_an_array_is_seen),
        cmocka_unit_test(a_patched_class_is_red_through_its_own_binding),
        cmocka_unit_test(invalid_calls_must_throw_their_own_exceptions),
        cmocka_unit_test(java_threads_call_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
