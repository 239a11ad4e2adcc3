/* The statistics of `bench`, on made-up ratios. */
#include "samples.h"

#include "harness.h"

#include <math.h>

static GArray *numbers_up_to(unsigned count) {
    GArray *values = g_array_new(false, false, sizeof(double));
    for (unsigned i = count; i > 0; i--)
        g_array_append_vals(values, &(double){i}, 1);
    return values;
}

/* The ranks are those of the sign test's table for a two-sided level of 1%. */
TEST(the_interval_is_that_of_the_sign_test) {
    const unsigned ranks[][2] = {{8, 1}, {11, 1}, {12, 2}, {20, 4}, {100, 37}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        g_autoptr(GArray) values = numbers_up_to(ranks[i][0]);
        interval found = interval_of(values);
        assert_true(found.median == (ranks[i][0] + 1) / 2.0);
        assert_true(found.low == ranks[i][1] && found.high == ranks[i][0] + 1 - ranks[i][1]);
    }
    g_autoptr(GArray) few = numbers_up_to(LEAST_SAMPLES - 1), many = numbers_up_to(5000);
    assert_true(interval_of(few).low == 0 && isinf(interval_of(few).high));
    assert_in_range(interval_of(many).low, 2400, 2420);
}

/* Each round's ratios lie within `spread` of its own true one. */
static speed_change change_after(const double *truths, size_t count, double spread) {
    g_autoptr(GArray) ratios = g_array_new(false, false, sizeof(double));
    paired_samples pairs = {.ratios = ratios, .limit = 1.2};
    speed_change change = SPEED_UNDECIDED;
    for (size_t round = 0; round < count && (round == 0 || paired_wants_round(&pairs)); round++) {
        for (int i = 0; i < 30 && !paired_round_is_decided(&pairs); i++)
            g_array_append_vals(ratios, &(double){truths[round] * (1 + spread * (i % 2 ? 1 : -1))},
                                1);
        paired_end_round(&pairs);
        change = paired_change(&pairs);
    }
    return change;
}

#define ROUNDS(...) (const double[]){__VA_ARGS__}, G_N_ELEMENTS(((const double[]){__VA_ARGS__}))

TEST(a_change_must_show_with_several_processes) {
    assert_int_equal(change_after(ROUNDS(1.5, 1.4, 1.5, 1.6, 1.5), 0.05), SPEED_SLOWER);
    assert_int_equal(change_after(ROUNDS(1.5, 1.5, 1.5, 1.5), 0.05), SPEED_UNDECIDED);
    assert_int_equal(change_after(ROUNDS(4, 1.3, 2, 4, 0.5), 0.05), SPEED_UNDECIDED);
    assert_int_equal(change_after(ROUNDS(1.5, 1, 1, 1, 1), 0.05), SPEED_SAME);
    assert_int_equal(change_after(ROUNDS(0.5, 0.5, 0.5), 0.05), SPEED_FASTER);
    assert_int_equal(change_after(ROUNDS(0.5, 1), 0.05), SPEED_SAME);
}

TEST(noise_is_neither_a_pass_nor_a_failure) {
    assert_int_equal(change_after(ROUNDS(1.1), 0.05), SPEED_SAME);
    assert_int_equal(change_after(ROUNDS(1, 1, 1, 1), 0.5), SPEED_UNDECIDED);
    assert_int_equal(change_after(ROUNDS(1.5, 1.5, 1.5, 1.5), 0.5), SPEED_UNDECIDED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_is_that_of_the_sign_test),
        cmocka_unit_test(a_change_must_show_with_several_processes),
        cmocka_unit_test(noise_is_neither_a_pass_nor_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
