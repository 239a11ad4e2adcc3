/* The standalone programs for host libraries compile, and agree with the suite. */
#include "harness.h"

#define STAND_IN(name) STAND_INS "/lib" name "_blas.so"

/* Builds the program as its first comment says, and returns how it ends. */
static int status_of(const char *library, const char *binding, const char *call,
                     const char *fault) {
    g_autofree char *script =
        g_strdup_printf("\"$0\" replay '%s' --library '%s' --binding %s --emit c >reproducer.c && "
                        "eval \"$(sed -n 's/^ \\* Build: //p' reproducer.c) -Wall -Werror "
                        "-Wno-unused\" || exit 99; FAULT=%s ./a.out",
                        call, library, binding, fault);
    g_autoptr(finished) run = harness_shell(NULL, script);
    if (run->status == 99)
        fail_msg("'%s' through %s: %s", call, binding, run->err);
    return run->status;
}

TEST(each_way_of_passing_and_returning_is_right_on_the_reference_blas) {
    static const char *const calls[] = {
        "srotmg",
        "zrotg",
        "csrot n=2 cos=2 sin=3 y_inc=-2",
        "sdsdot n=3 sb=2",
        "dsdot n=3",
        "cdotc n=3 dot_offset=1",
        "scnrm2 n=3",
        "izamax n=9 buffers=tight",
        "idamax n=0",
        "dgemv m=0 n=3 beta=2",
        "zher2k n=2 k=0 beta=2",
        "ctbsv n=4 k=1 transa=c buffers=bare",
        "dtrsm side=right m=2 n=3 alpha=2",
        "sgemm m=2 n=2 k=2 break=negative:k",
    };
    if (!g_file_test(REFERENCE_BLAS, G_FILE_TEST_EXISTS))
        skip();
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(calls); i++)
        if (status_of(REFERENCE_BLAS, i % 2 ? "fortran" : "cblas", calls[i / 2], "") != 0)
            fail_msg("the program of '%s' fails", calls[i / 2]);
}

TEST(a_program_follows_the_dialect_and_shows_a_planted_fault) {
    assert_int_equal(status_of(STAND_IN("f2c"), "fortran", "sdot n=3", ""), 0);
    assert_int_equal(status_of(STAND_IN("f2c"), "fortran", "zdotu n=3", ""), 0);
    assert_int_equal(status_of(STAND_IN("f2c"), "fortran", "daxpy n=3 x_inc=-2", ""), 0);
    assert_int_equal(status_of(STAND_IN("f2c"), "fortran", "daxpy n=3", "last_element"), 1);
    assert_int_equal(status_of(STAND_IN("wide"), "cblas", "daxpy n=3", "last_element"), 1);
    assert_true(status_of(STAND_IN("plain"), "cblas", "daxpy n=3 buffers=bare", "reads_past") >
                128);
    assert_true(status_of(STAND_IN("plain"), "cblas", "daxpy n=3 buffers=tight", "reads_before") >
                128);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_passing_and_returning_is_right_on_the_reference_blas),
        cmocka_unit_test(a_program_follows_the_dialect_and_shows_a_planted_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
