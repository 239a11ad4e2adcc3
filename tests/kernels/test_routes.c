/* The cases of the aspect `kernels` follow what a made-up library says that it launches. */
#include "case_builder.h"
#include "plan.h"
#include "support.h"

#include "harness.h"

#include <math.h>

static const char *made_up_kernels(const blas_case *call) {
    size_t m = call->setting[SIZE_M], n = call->setting[SIZE_N];
    return g_intern_string(m >= 512 && n <= 32 ? "Tall"
                           : m == 64 && n == 64 && call->setting[LAYOUT]
                               ? (call->beta == 0 ? "SquareStore" : "Square")
                               : "Any");
}

static void made_up(G_GNUC_UNUSED scout *self, const blas_case *calls, size_t count,
                    const char **kernels) {
    for (size_t i = 0; i < count; i++)
        kernels[i] = made_up_kernels(&calls[i]);
}

static void always_crashes(G_GNUC_UNUSED scout *self, G_GNUC_UNUSED const blas_case *calls,
                           size_t count, const char **kernels) {
    for (size_t i = 0; i < count; i++)
        kernels[i] = NULL;
}

static GArray *cases_with(scout answers) {
    selection chosen = {TIER_STANDARD, .ids = (char *[]){"numeric.direct.zgemv.kernels", NULL}};
    g_autoptr(GPtrArray) tests = plan_tests(&chosen, NULL);
    test *which = tests->pdata[0];
    which->scout = &answers;
    return plan_cases(which, TIER_STANDARD, 1);
}

static unsigned data_met_by(const GArray *cases, const char *kernel) {
    unsigned met = 0;
    FOR_EACH (const blas_case, call, cases)
        met |= (unsigned)g_str_equal(made_up_kernels(call), kernel) << call->data;
    return met;
}

TEST(each_kernel_meets_each_kind_of_data) {
    g_autoptr(GArray) cases = cases_with((scout){made_up});
    const unsigned for_searches = 1U << DATA_PROPORTIONAL | 1U << DATA_TIES;
    for (const char *const *kernel = WORDS("Any", "Tall", "Square", "SquareStore"); *kernel;
         kernel++)
        assert_int_equal(data_met_by(cases, *kernel) | for_searches, (1U << DATA_KIND_COUNT) - 1);
}

/* 0, 1, -1, imaginary, tiny; or -1. */
static int kind_of(double complex scalar) {
    const double complex fixed[] = {0, 1, -1, I};
    for (int i = 0; i < 4; i++)
        if (scalar == fixed[i])
            return i;
    return cabs(scalar) < 1e-100 ? 4 : -1;
}

TEST(a_kernel_for_one_shape_meets_each_pair_of_scalars) {
    g_autoptr(GArray) cases = cases_with((scout){made_up});
    unsigned met = 0;
    FOR_EACH (const blas_case, call, cases)
        if (g_str_equal(made_up_kernels(call), "Tall") && kind_of(call->alpha) >= 0 &&
            kind_of(call->beta) >= 0)
            met |= 1U << (5 * kind_of(call->alpha) + kind_of(call->beta));
    assert_int_equal(met, (1U << 25) - 1);
}

TEST(a_library_that_crashes_when_asked_still_gets_every_kind) {
    g_autoptr(GArray) cases = cases_with((scout){always_crashes});
    assert_true(data_met_by(cases, "Any") & 1U << DATA_DENORMAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kernel_meets_each_kind_of_data),
        cmocka_unit_test(a_kernel_for_one_shape_meets_each_pair_of_scalars),
        cmocka_unit_test(a_library_that_crashes_when_asked_still_gets_every_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
