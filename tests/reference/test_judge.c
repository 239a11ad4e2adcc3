/* The judge, for every function. */
#include "device.h"

#include <string.h>

static device *finished_call(blas_case call) {
    device *on = device_new(call, (arithmetic){0});
    device_write_expected(on);
    return on;
}

static void for_random_cases(data_kind first, data_kind last, void (*check)(blas_case, GRand *)) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FOR_EACH_COMPUTING(called) {
        for (unsigned i = 0; i < 4 * (last - first + 1); i++) {
            blas_case call = random_case(random, called);
            call.data = first + i / 4;
            check(call, random);
        }
    }
}

static void check_accepted(blas_case call, G_GNUC_UNUSED GRand *random) {
    g_autoptr(device) on = finished_call(call);
    assert_faults(on, 0);
}

/* So no kind of data overflows, in any precision. */
TEST(the_rounded_reference_is_accepted) {
    for_random_cases(DATA_EXACT, DATA_SMALL, check_accepted);
}

static size_t random_output(const problem *task, GRand *random, ptrdiff_t *position) {
    size_t operand = 0, seen = 0;
    for (size_t i = 0; i < task->operand_count; i++) {
        const problem_operand *each = &task->operands[i];
        for (storage_cursor at = {0}; each->expected && storage_next(&each->storage, &at);) {
            if (g_rand_int_range(random, 0, (gint32)++seen) == 0) {
                operand = i;
                *position = (ptrdiff_t)at.index;
            }
        }
    }
    return operand;
}

static void check_last_bit(blas_case call, GRand *random) {
    g_autoptr(device) on = finished_call(call);
    if (on->problem->reference->rule != RULE_SUM)
        return;
    ptrdiff_t position = 0;
    size_t operand = random_output(on->problem, random, &position);
    const problem_operand *output = &on->problem->operands[operand];
    size_t lowest_byte =
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? 0 : on->problem->precision->component_size - 1;
    on->images[operand]
              [output->guard_size + (size_t)position * output->element_size + lowest_byte] ^= 1;
    assert_faults(on, WRONG);
    assert_contains(on->text->str, "(no rounding is possible)");
}

TEST(with_exact_data_the_last_bit_of_any_sum_counts) {
    for_random_cases(DATA_EXACT, DATA_EXACT, check_last_bit);
}

/* 2^15 units of rounding exceed the bound of any of these small cases. */
static void check_small_error(blas_case call, GRand *random) {
    g_autoptr(device) on = finished_call(call);
    const precision *type = on->problem->precision;
    if (on->problem->reference->rule == RULE_POSITION || type->id == PRECISION_H)
        return;
    ptrdiff_t position = 0;
    size_t operand = random_output(on->problem, random, &position);
    device_write(on, operand, position,
                 device_read(on, operand, position) + ldexp(1, 15 - type->mantissa_bits));
    assert_faults(on, WRONG);
}

TEST(with_fractions_a_small_error_in_any_element_counts) {
    for_random_cases(DATA_FRACTIONS, DATA_FRACTIONS, check_small_error);
}

static void check_not_finite(blas_case call, GRand *random) {
    g_autoptr(device) on = finished_call(call);
    if (on->problem->reference->rule == RULE_POSITION)
        return;
    ptrdiff_t position = 0;
    size_t operand = random_output(on->problem, random, &position);
    device_write(on, operand, position, g_rand_boolean(random) ? NAN : INFINITY);
    assert_faults(on, NOT_FINITE);
}

TEST(nan_or_infinity_in_any_element_counts) {
    for_random_cases(DATA_FRACTIONS, DATA_FRACTIONS, check_not_finite);
}

static bool is_output(const problem_operand *operand, size_t byte) {
    for (storage_cursor at = {0}; operand->expected && storage_next(&operand->storage, &at);)
        if (byte / operand->element_size == operand->guard_size / operand->element_size + at.index)
            return true;
    return false;
}

static void check_stray_bit(blas_case call, GRand *random) {
    g_autoptr(device) on = finished_call(call);
    size_t which = (size_t)g_rand_int_range(random, 0, (gint32)on->problem->operand_count);
    const problem_operand *operand = &on->problem->operands[which];
    /* Mostly in and beside the buffer, where guards would otherwise take nearly every draw. */
    size_t margin = g_rand_int_range(random, 0, 4) ? operand->guard_size - 8 : 0, byte = 0;
    do
        byte = (size_t)g_rand_int_range(random, (gint32)margin,
                                        (gint32)(operand->image_size - margin));
    while (is_output(operand, byte));
    on->images[which][byte] ^= 1;
    assert_faults(on, OVERWRITTEN);
}

TEST(any_other_changed_bit_counts) {
    for_random_cases(DATA_EXACT, DATA_UNREAD, check_stray_bit);
}

TEST(a_stray_write_is_located) {
    static const struct {
        const char *text;
        size_t operand;
        ptrdiff_t position;
        const char *words;
    } rows[] = {
        {"saxpy n=3", 1, -1024, "element -1024, in the guard region before the buffer"},
        {"haxpy n=3", 1, 3 + 1023, "element 1026, in the guard region after the operand"},
        {"saxpy n=3 y_offset=2", 1, 1, "before the offset"},
        {"zaxpy n=3 y_inc=2", 1, 3, "in a gap between elements"},
        {"saxpy n=3", 0, 2, "of x_buffer changed that the call must not write"},
        {"sger m=2 n=2 a_ld=3", 2, 2, "in padding"},
        {"ssyr triangle=upper n=2", 1, 1, "a part that is not referenced"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(device) on = finished_call(case_of("%s", rows[i].text));
        device_write(on, rows[i].operand, rows[i].position, 0.25);
        assert_faults(on, OVERWRITTEN);
        assert_contains(on->text->str, rows[i].words);
    }
}

TEST(poison_that_is_copied_or_computed_with_shows) {
    g_autoptr(device) copied = finished_call(case_of("scopy n=3"));
    size_t end = copied->problem->operands[1].guard_size + 3 * sizeof(float);
    memcpy(copied->images[1] + end, copied->images[0] + end, sizeof(float));
    assert_faults(copied, OVERWRITTEN);
    g_autoptr(device) scaled = finished_call(case_of("dscal n=3"));
    device_write(scaled, 0, 3, 2 * creal(device_read(scaled, 0, 3)));
    assert_faults(scaled, OVERWRITTEN);
}

TEST(a_call_that_does_nothing_is_right_only_as_a_refusal) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FOR_EACH_COMPUTING(called) {
        unsigned caught = 0;
        for (int round = 0; round < 8; round++) {
            blas_case call = random_case(random, called);
            g_autoptr(device) idle = device_new(call, (arithmetic){0}),
                              refused = device_new(call, (arithmetic){0});
            caught += device_judge(idle, true) != 0;
            assert_int_equal(device_judge(refused, false), 0);
        }
        if (caught < 3)
            fail_msg("%s may do nothing", called->name);
    }
    g_autoptr(device) busy = finished_call(case_of("saxpy n=3"));
    assert_int_equal(device_judge(busy, false), OVERWRITTEN);
}

TEST(the_first_and_the_worst_wrong_element_are_named) {
    g_autoptr(device) on = finished_call(case_of("sgemm layout=row m=2 n=3 alpha=0 beta=0"));
    device_write(on, 2, 1, 0.5);
    device_write(on, 2, 5, -7);
    assert_faults(on, WRONG);
    assert_contains(on->text->str, "2 of 6 elements of c are wrong");
    assert_contains(on->text->str, "first: c[0,1] should be 0 but is 0.5");
    assert_contains(on->text->str, "worst: c[1,2] should be 0 but is -7");
}

static double merit(const char *family, double complex value) {
    double size = family[0] == 'a' ? element_magnitude(value) : creal(value);
    return g_str_has_suffix(family, "max") ? size : -size;
}

/* Returns how many indices are right. */
static unsigned check_each_index(blas_case call) {
    const char *family = call.function->family;
    ptrdiff_t count = (ptrdiff_t)call.setting[SIZE_N];
    g_autoptr(device) data = device_new(call, (arithmetic){0});
    double best = -INFINITY;
    for (ptrdiff_t i = 0; i < count; i++)
        best = fmax(best, merit(family, device_read(data, 1, 3 + 2 * i)));
    unsigned right = 0;
    for (ptrdiff_t i = 0; i <= count; i++) {
        bool ties = merit(family, device_read(data, 1, 3 + 2 * i)) == best;
        device_write(data, 0, 1, (double)i);
        data->faults = 0;
        assert_faults(data, ties ? 0 : WRONG);
        right += ties;
    }
    return right;
}

TEST(an_index_is_right_exactly_if_it_ties_with_the_extreme) {
    FOR_EACH_COMPUTING(called) {
        if (called->operands[0]->kind != INDEX)
            continue;
        unsigned alone = 0;
        for (unsigned seed = 0; seed < 20; seed++)
            alone += check_each_index(case_of("%s n=300 %s_offset=1 x_offset=3 x_inc=2 seed=%u",
                                              called->name, called->operands[0]->name, seed)) == 1;
        assert_true(alone > 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rounded_reference_is_accepted),
        cmocka_unit_test(with_exact_data_the_last_bit_of_any_sum_counts),
        cmocka_unit_test(with_fractions_a_small_error_in_any_element_counts),
        cmocka_unit_test(nan_or_infinity_in_any_element_counts),
        cmocka_unit_test(any_other_changed_bit_counts),
        cmocka_unit_test(a_stray_write_is_located),
        cmocka_unit_test(poison_that_is_copied_or_computed_with_shows),
        cmocka_unit_test(a_call_that_does_nothing_is_right_only_as_a_refusal),
        cmocka_unit_test(the_first_and_the_worst_wrong_element_are_named),
        cmocka_unit_test(an_index_is_right_exactly_if_it_ties_with_the_extreme),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
