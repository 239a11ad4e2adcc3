/* A fault that needs one kernel and one kind of scalar is red, and a kernel that nothing launches
   is named. */
#include "harness.h"

#include "planting.h"

#define STANDARD "run", "--tier", "standard", "--binding", "direct", "--fast-compile"
#define KERNELS_OF(test) "string(//testcase[@name='" test "']//property[@name='kernels']/@value)"
#define CAUSE "string(//testcase[failure]//property[@name='cause']/@value)"

static const char *in_report(const char *expression) {
    return harness_xpath(harness_scratch("clblast-conform.xml"), expression);
}

TEST(the_report_names_the_kernels_that_a_test_launched) {
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS(STANDARD, "--test", "numeric.direct.cgemv.kernels"));
    assert_status(run, 0);
    assert_string_equal(in_report(KERNELS_OF("kernels")), "Xgemv,XgemvFast,XgemvFastRot");
    assert_lacks(run->out, "never launched");
}

TEST(a_fast_kernel_that_takes_an_imaginary_scalar_for_zero_is_red) {
    g_autoptr(finished) run = harness_conform(
        TAKEN_FOR_ZERO("XgemvFastRot", "s.x == 0"),
        WORDS(STANDARD, "--test", "numeric.direct.cgemv.kernels,numeric.direct.cgemv.scalars"));
    assert_status(run, 1);
    assert_string_equal(in_report(CAUSE), "wrong values in XgemvFastRot");
    assert_string_equal(in_report("string(//testcase[failure]/@name)"), "kernels");
    assert_string_equal(in_report("count(//failure)"), "1");
}

TEST(a_fast_kernel_that_takes_a_tiny_scalar_for_zero_is_red) {
    g_autoptr(finished) run =
        harness_conform(TAKEN_FOR_ZERO("XaxpyFastest", "fabs(s) < 1e-12"),
                        WORDS(STANDARD, "--test", "numeric.direct.daxpy.kernels"));
    assert_status(run, 1);
    assert_string_equal(in_report(CAUSE), "wrong values in XaxpyFastest");
}

TEST(a_new_kernel_that_nothing_launches_is_named) {
    g_autoptr(finished) run = harness_conform(
        BEFORE_KERNEL("XscalFast", "void XscalNew(global real *x) { x[0] = 0; }\nkernel"),
        WORDS(STANDARD, "--test", "numeric.direct.sscal.kernels"));
    assert_status(run, 0);
    assert_contains(run->out, "Kernels that were built and never launched: XscalNew.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_names_the_kernels_that_a_test_launched),
        cmocka_unit_test(a_fast_kernel_that_takes_an_imaginary_scalar_for_zero_is_red),
        cmocka_unit_test(a_fast_kernel_that_takes_a_tiny_scalar_for_zero_is_red),
        cmocka_unit_test(a_new_kernel_that_nothing_launches_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
