/* The data of a case is what its kind promises. */
#include "device.h"

TEST(what_must_not_be_read_holds_nan) {
    static const struct {
        const char *text;
        size_t operand;
        ptrdiff_t position;
        bool poisoned;
    } rows[] = {
        {"ssymv triangle=upper n=2", 0, 1, true},
        {"ssymv triangle=lower n=2", 0, 1, false},
        {"strmv diagonal=unit n=2", 0, 3, true},
        {"sgbmv m=2 n=2 ku=1", 0, 0, true},
        {"scopy", 1, 0, true},
        {"sgemm beta=0 data=unread", 2, 0, true},
        {"sgemm beta=0 data=unread", 0, 0, false},
        {"sgemm alpha=0 data=unread", 1, 0, true},
        {"sgemm alpha=0 data=unread", 2, 0, false},
        {"strsm alpha=0 data=unread", 1, 0, true},
        {"sscal alpha=0 data=unread", 0, 0, false},
        {"srot sin=0 data=unread", 0, 0, false},
        {"chemv data=unread", 0, 0, true},
        {"chemv", 0, 0, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(device) on = device_new(case_of("%s", rows[i].text), (arithmetic){0});
        double size = element_magnitude(device_read(on, rows[i].operand, rows[i].position));
        if ((bool)isnan(size) != rows[i].poisoned)
            fail_msg("%s: operand %zu holds %g", rows[i].text, rows[i].operand, size);
    }
}

/* The least and the greatest exponent of an operand's inputs, or of its results. */
static void exponents_of(const device *on, size_t operand, int *least, int *most) {
    const problem_operand *each = &on->problem->operands[operand];
    *least = INT_MAX;
    *most = INT_MIN;
    for (storage_cursor at = {0}; storage_next(&each->storage, &at);) {
        int exponent =
            ilogb(element_magnitude(element_get(each->expected ? each->expected : each->input,
                                                on->problem->precision->components, at.index)));
        *least = MIN(*least, exponent);
        *most = MAX(*most, exponent);
    }
}

TEST(results_reach_both_ends_of_the_range) {
    for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++) {
        g_autoptr(device) huge = device_new(case_of("%sgemv m=40 n=3 data=huge", type->letter),
                                            (arithmetic){0}),
                          tiny =
                              device_new(case_of("%sgemv m=40 n=3 beta=0 data=tiny", type->letter),
                                         (arithmetic){0}),
                          wide = device_new(case_of("%sgemv m=40 n=3 data=wide", type->letter),
                                            (arithmetic){0});
        int least = 0, most = 0, top = type->max_exponent;
        exponents_of(huge, 2, &least, &most);
        assert_true(most < top && most >= top - 8);
        exponents_of(tiny, 2, &least, &most);
        assert_true(most > 2 - top && most <= 2 - top + 12);
        exponents_of(wide, 0, &least, &most);
        assert_true(most - least >= MIN(top / 2, type->mantissa_bits));
    }
}

/* On ones, a result counts its terms, and perhaps one more for what the output held before. */
static double largest_on_ones(const blas_case *call) {
    const function *called = call->function;
    double *values[MAX_OPERANDS] = {NULL}, largest = 0;
    for (size_t i = 0; i < called->operand_count; i++) {
        size_t length = storage_of(call, i).length;
        values[i] = g_new(double, length);
        for (size_t j = 0; j < length; j++)
            values[i][j] = called->operands[i]->role != OUT;
    }
    reference_apply(reference_for(called)->compute, call, values, true);
    for (size_t i = 0; i < called->operand_count; i++) {
        for (size_t j = 0; j < storage_of(call, i).length; j++)
            largest = fmax(largest, values[i][j]);
        g_free(values[i]);
    }
    return largest;
}

/* Both the size of exact data and the depth of a bound rest on this count. */
TEST(a_row_counts_the_terms_that_the_reference_sums) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FOR_EACH_COMPUTING(called) {
        const routine *row = called->routine;
        bool sparse = called->operands[0]->kind == BANDED || routine_parameter(row, KERNEL_MODE);
        for (int round = 0; round < 20 && reference_for(called)->rule == RULE_SUM; round++) {
            blas_case call = random_case(random, called);
            call.alpha = call.beta = 1;
            call.setting[BATCH_COUNT] = 1;
            double terms = (double)row->terms(&call), largest = largest_on_ones(&call);
            if (largest > terms + 1 || (largest < terms && !sparse))
                fail_msg("%s sums %g terms, not %g", text_of(&call), largest, terms);
        }
    }
}

TEST(data_depends_on_the_text_of_the_case_alone) {
    g_autoptr(device) first = device_new(case_of("ddot n=9 data=fractions"), (arithmetic){0}),
                      other =
                          device_new(case_of("ddot n=9 data=fractions seed=2"), (arithmetic){0}),
                      again =
                          device_new(case_of("DDOT data=fractions n=9"), (arithmetic){true, true});
    assert_true(device_read(first, 2, 8) == device_read(again, 2, 8));
    assert_true(device_read(first, 2, 8) != device_read(other, 2, 8));
}

/* A stored case must go on meaning the same call. These are the numbers of the first release. */
TEST(a_stored_case_keeps_its_data) {
    static const double integers[] = {-12, -94, 27, 3, -44};
    g_autoptr(device) exact = device_new(case_of("saxpy n=5 alpha=2"), (arithmetic){0}),
                      fractions = device_new(case_of("daxpy n=2 alpha=2 data=fractions seed=9"),
                                             (arithmetic){0});
    for (ptrdiff_t i = 0; i < (ptrdiff_t)G_N_ELEMENTS(integers); i++)
        assert_true(device_read(exact, 0, i) == integers[i]);
    assert_true(device_read(fractions, 0, 0) == -0.9891860790506752);
    assert_true(device_read(fractions, 0, 1) == 1.5945352768941299);
}

TEST(what_lies_around_a_searched_vector_would_win_the_search) {
    static const char *const names[] = {"isamax", "isamin", "idmax", "idmin", "icamax", "ihamax"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(device) on = device_new(case_of("%s n=50 x_inc=2", names[i]), (arithmetic){0});
        double (*rank)(double complex) = on->problem->reference->rank;
        for (ptrdiff_t element = 0; element < 100; element += 2) {
            assert_true(rank(device_read(on, 1, element + 1)) > rank(device_read(on, 1, element)));
            assert_true(rank(device_read(on, 1, -1)) > rank(device_read(on, 1, element)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_must_not_be_read_holds_nan),
        cmocka_unit_test(a_stored_case_keeps_its_data),
        cmocka_unit_test(what_lies_around_a_searched_vector_would_win_the_search),
        cmocka_unit_test(results_reach_both_ends_of_the_range),
        cmocka_unit_test(a_row_counts_the_terms_that_the_reference_sums),
        cmocka_unit_test(data_depends_on_the_text_of_the_case_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
