/* Emitted programs compile, and agree with the suite. Those that show the listed defects are run in
   test_defects.c. */
#include "java_blas.h"

static const char *emitted(const char *text, const char *binding, const char *library) {
    return harness_output(WORDS(CONFORM_PROGRAM, "replay", text, "--binding", binding, "--emit",
                                "java", "--library", library));
}

/* Between them they have each way of passing an argument, both overloads and each refusal. */
TEST(right_calls_are_right_in_their_programs) {
    static const char *const calls[][3] = {
        {"vectorblas", "sgemv a_transpose=yes m=19 n=3 alpha=2 beta=3 a_offset=2 a_ld=21 x_inc=-2",
         "2 /* a_offset */"},
        {"f2jblas", "drotmg sd1_offset=1 sy1_offset=2", "box(sd1, 1)"},
        {"java8blas", "idamax n=5 imax_offset=1 x_inc=2", "x.array, 2 /* x_inc */"},
        {"java11blas", "dswap n=1 break=short:y_buffer", "instanceof IndexOutOfBoundsException"},
        {"java8blas", "sdot n=2 break=absent:x_buffer", "instanceof NullPointerException"},
        {"f2jblas", "dtrsv n=2 break=zero:diagonal", "instanceof IllegalArgumentException"},
    };
    require_jars();
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        const char *program = emitted(calls[i][1], calls[i][0], STAND_IN("plain"));
        assert_contains(program, calls[i][2]);
        g_autoptr(finished) run = run_program(NULL, program);
        assert_status(run, 0);
        assert_contains(run->out, "BLAS did right.");
    }
}

TEST(a_program_for_jniblas_calls_the_library_under_test) {
    require_jars();
    const char *program = emitted("dasum n=3", "jniblas", STAND_IN("plain"));
    g_autoptr(finished) right = run_program(NULL, program);
    assert_status(right, 0);
    g_autoptr(finished) wrong = run_program(WORDS("STAND_IN_FAULT=sum_too_large"), program);
    assert_status(wrong, 1);
    assert_contains(wrong->out, "JNIBLAS did WRONG.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_calls_are_right_in_their_programs),
        cmocka_unit_test(a_program_for_jniblas_calls_the_library_under_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
