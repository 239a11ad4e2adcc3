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

typedef struct {
    double of[SPEED_CHANGE_COUNT], at_limit, missed, rounds; /* shares, and a mean */
} rates;

static double normal(GRand *random) {
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

/* Each pair of processes has its own ratio, which differs from the true one by about `spread`. */
static rates simulate(double truth, double spread) {
    enum { CALLS = 40000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    rates all = {0};
    for (int i = 0; i < CALLS; i++) {
        paired_samples pairs = {.limit = 1.2};
        while (paired_wants_round(&pairs))
            paired_add_round(&pairs, truth * exp(spread * normal(random)));
        interval found = paired_interval(&pairs);
        all.of[paired_change(&pairs)] += 1.0 / CALLS;
        all.at_limit += paired_is_at_limit(&pairs) / (double)CALLS;
        all.missed += (found.low > truth || found.high < truth) / (double)CALLS;
        all.rounds += pairs.rounds / (double)CALLS;
    }
    print_message(
        "ratio %.2f, spread %2.0f%%: missed %.2f%%, slower %.2f%%, not slower %.2f%%, at the "
        "threshold %.2f%%, %.1f rounds\n",
        truth, 100 * spread, 100 * all.missed, 100 * all.of[SPEED_SLOWER],
        100 * (all.of[SPEED_SAME] + all.of[SPEED_FASTER]), 100 * all.at_limit, all.rounds);
    return all;
}

TEST(the_interval_holds_the_truth_however_often_it_is_looked_at) {
    const double truths[] = {1, 1.2, 1.3, 1.5}, spreads[] = {0.01, 0.03, 0.1, 0.3};
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(spreads); j++) {
            rates found = simulate(truths[i], spreads[j]);
            assert_true(found.missed <= 0.01);
            assert_true(found.of[truths[i] > 1.2 ? SPEED_SAME : SPEED_SLOWER] <= 0.005);
        }
    }
}

TEST(a_clear_case_is_decided) {
    assert_true(simulate(1, 0.03).of[SPEED_SAME] > 0.999);
    assert_true(simulate(1.5, 0.03).of[SPEED_SLOWER] > 0.999);
    assert_true(simulate(0.5, 0.03).of[SPEED_FASTER] > 0.999);
}

TEST(a_ratio_at_the_threshold_is_not_called_noise) {
    rates near = simulate(1.21, 0.01), noisy = simulate(1.21, 0.3);
    assert_true(near.at_limit + near.of[SPEED_SLOWER] > 0.99);
    assert_true(noisy.at_limit < 0.01 && noisy.of[SPEED_UNDECIDED] > 0.98);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_is_that_of_the_sign_test),
        cmocka_unit_test(the_interval_holds_the_truth_however_often_it_is_looked_at),
        cmocka_unit_test(a_clear_case_is_decided),
        cmocka_unit_test(a_ratio_at_the_threshold_is_not_called_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
