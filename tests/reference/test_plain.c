/* Our own loops, which judge host libraries, against OpenBLAS; and the random projections. */
#include "device.h"

#include <string.h>

static const arithmetic on_host = {.on_host = true};

/* OpenBLAS plays the library, and the loops judge it. */
TEST(the_loops_agree_with_openblas_in_every_routine_that_both_have) {
    static const data_kind kinds[] = {DATA_EXACT, DATA_FRACTIONS, DATA_WIDE, DATA_SPARSE};
    g_autoptr(GRand) random = g_rand_new_with_seed(26);
    unsigned functions = 0;
    FOR_EACH_COMPUTING(called) {
        functions += function_is_in(called, true);
        for (size_t round = 0; round < 200 && function_is_in(called, true); round++) {
            blas_case call = random_case(random, called);
            call.data = kinds[round % G_N_ELEMENTS(kinds)];
            if (!case_check(&call, NULL))
                continue;
            g_autoptr(device) played = device_new(call, (arithmetic){0});
            assert_true(played->problem->reference != reference_plain(called));
            device_write_expected(played);
            problem_free(played->problem);
            played->problem = problem_new(&call, on_host, 1);
            assert_ptr_equal(played->problem->reference, reference_plain(called));
            assert_faults(played, 0);
        }
    }
    assert_int_equal(functions, 138);
}

TEST(a_sum_of_doubles_is_formed_in_a_wider_type) {
    blas_case call = case_of("dgemv m=1 n=3 beta=0 data=fractions");
    double a[] = {1, 0x1p-60, -1}, x[] = {1, 1, 1}, y[] = {0};
    reference_apply(reference_plain(call.function)->compute, &call, (double *[]){a, x, y}, false);
    assert_true(y[0] == 0x1p-60);
}

/* Gives the device a problem whose answer is deferred, and returns whether a projection settled it.
 */
static bool is_settled_by_projection(device *self) {
    blas_case call = self->problem->call;
    problem_free(self->problem);
    self->problem = problem_new_deferred(&call, on_host, 1);
    assert_true(self->problem->deferred);
    problem_settle(self->problem, self->images);
    return self->problem->underflow_growth == 0;
}

TEST(a_projection_accepts_a_right_product_and_leaves_any_other_to_the_loops) {
    static const char *const products[] = {
        "sgemm m=65 n=66 k=67 alpha=2 beta=3 c_ld=70",
        "zgemm layout=row transa=c transb=t m=70 n=64 k=65 alpha=2-1i beta=0",
        "chemm side=right m=64 n=65 alpha=1i beta=-2",
        "dsyrk triangle=lower trans=t n=66 k=64 alpha=-3 c_offset=3",
        "zher2k layout=row trans=c n=64 k=64 alpha=1+2i beta=2",
        "ctrmm side=right transa=c diagonal=unit m=64 n=67 alpha=2",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(products); i++) {
        blas_case call = case_of("%s", products[i]);
        size_t output = call.function->operand_count - 1;
        storage layout = storage_of(&call, output);
        ptrdiff_t corner = (ptrdiff_t)storage_index(&layout, layout.rows - 1, layout.columns - 1);
        const double complex errors[] = {0, 1, 0.5, NAN,
                                         call.function->precision->components == 2 ? I : -1};
        for (size_t j = 0; j < G_N_ELEMENTS(errors); j++) {
            g_autoptr(device) played = device_new(call, on_host);
            device_write_expected(played);
            device_write(played, output, corner, device_read(played, output, corner) + errors[j]);
            assert_int_equal(is_settled_by_projection(played), j == 0);
            assert_faults(played, j == 0 ? 0 : isnan(creal(errors[j])) ? NOT_FINITE : WRONG);
        }
    }
}

TEST(dsdot_is_held_to_a_sum_in_double) {
    g_autoptr(device) played = device_new(case_of("dsdot n=4000 data=fractions"), on_host);
    device_write_expected(played);
    assert_faults(played, 0);
    float sum = 0;
    for (ptrdiff_t i = 0; i < 4000; i++)
        sum += (float)creal(device_read(played, 1, i)) * (float)creal(device_read(played, 2, i));
    device_write(played, 0, 0, sum);
    assert_faults(played, WRONG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loops_agree_with_openblas_in_every_routine_that_both_have),
        cmocka_unit_test(a_sum_of_doubles_is_formed_in_a_wider_type),
        cmocka_unit_test(a_projection_accepts_a_right_product_and_leaves_any_other_to_the_loops),
        cmocka_unit_test(dsdot_is_held_to_a_sum_in_double),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
