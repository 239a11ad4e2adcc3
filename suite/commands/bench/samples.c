#include "samples.h"

#include <math.h>

/* One process can be faster than another for all its life, by where its memory and its threads
   happen to lie. So a change must show with several. */
enum { ROUNDS_FOR_SLOWER = 5, ROUNDS_FOR_FASTER = 3, LEAST_SAMPLES_LATER = 4 };
#define RISK_ON_EACH_SIDE 0.005

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The largest r for which fewer than r of `count` fair coins show heads no more often than risked.
 */
static guint rank_of_bound(guint count) {
    double log_term = -(double)count * G_LN2, tail = exp(log_term);
    guint rank = 0;
    while (tail <= RISK_ON_EACH_SIDE) {
        log_term += log((double)(count - rank) / (rank + 1));
        tail += exp(log_term);
        rank++;
    }
    return rank;
}

static interval interval_from(const GArray *values, guint start) {
    guint count = values->len - start, rank = rank_of_bound(count);
    g_autoptr(GArray) copy = g_array_new(false, false, sizeof(double));
    g_array_sort(g_array_append_vals(copy, &g_array_index(values, double, start), count),
                 ascending);
    const double *sorted = &g_array_index(copy, double, 0);
    return (interval){.median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                      .low = rank ? sorted[rank - 1] : 0,
                      .high = rank ? sorted[count - rank] : INFINITY};
}

interval interval_of(const GArray *values) {
    return interval_from(values, 0);
}

bool paired_round_is_decided(const paired_samples *self) {
    if (self->ratios->len - self->round_start <
        (self->rounds ? LEAST_SAMPLES_LATER : LEAST_SAMPLES))
        return false;
    interval all = interval_of(self->ratios);
    return all.low > self->limit || all.high <= self->limit;
}

void paired_end_round(paired_samples *self) {
    self->medians[self->rounds++] = interval_from(self->ratios, self->round_start).median;
    self->round_start = self->ratios->len;
}

/* Student's t at 1%, on the logarithms of the rounds' medians. */
static bool rounds_show_slower(const paired_samples *self) {
    static const double quantiles[MOST_ROUNDS - ROUNDS_FOR_SLOWER + 1] = {3.747, 3.365, 3.143,
                                                                          2.998, 2.896, 2.821};
    if (self->rounds < ROUNDS_FOR_SLOWER)
        return false;
    double count = self->rounds, mean = 0, squares = 0;
    for (unsigned i = 0; i < self->rounds; i++)
        mean += log(self->medians[i]) / count;
    for (unsigned i = 0; i < self->rounds; i++)
        squares += pow(log(self->medians[i]) - mean, 2);
    return mean -
               quantiles[self->rounds - ROUNDS_FOR_SLOWER] * sqrt(squares / (count - 1) / count) >
           log(self->limit);
}

static bool all_rounds_are_faster(const paired_samples *self) {
    for (unsigned i = 0; i < self->rounds; i++)
        if (self->medians[i] >= 1 / self->limit)
            return false;
    return true;
}

speed_change paired_change(const paired_samples *self) {
    interval all = interval_of(self->ratios);
    if (all.high > self->limit)
        return all.low > self->limit && rounds_show_slower(self) ? SPEED_SLOWER : SPEED_UNDECIDED;
    if (all.high >= 1 / self->limit || !all_rounds_are_faster(self))
        return SPEED_SAME;
    return self->rounds >= ROUNDS_FOR_FASTER ? SPEED_FASTER : SPEED_UNDECIDED;
}

bool paired_wants_round(const paired_samples *self) {
    return paired_change(self) == SPEED_UNDECIDED &&
           self->rounds <
               (interval_of(self->ratios).median > self->limit ? MOST_ROUNDS : USUAL_ROUNDS);
}
