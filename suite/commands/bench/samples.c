#include "samples.h"

#include <math.h>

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

interval interval_of(const GArray *values) {
    guint count = values->len, rank = rank_of_bound(count);
    g_autoptr(GArray) copy = g_array_new(false, false, sizeof(double));
    g_array_sort(g_array_append_vals(copy, values->data, count), ascending);
    const double *sorted = &g_array_index(copy, double, 0);
    return (interval){.median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                      .low = rank ? sorted[rank - 1] : 0,
                      .high = rank ? sorted[count - rank] : INFINITY};
}

/* After these many rounds the data is looked at. Each look spends a part of the risk on each side,
   and has the quantile of Student's t for that part. */
static const struct look {
    unsigned rounds;
    double quantile;
} looks[] = {
    {3, 15.764},          /* 0.2% */
    {4, 10.215},          /* 0.1% */
    {5, 8.611},           /* 0.05% */
    {6, 6.869},           /* 0.05% */
    {8, 5.619},           /* 0.04% */
    {11, 4.926},          /* 0.03% */
    {MOST_ROUNDS, 4.326}, /* 0.03% */
};

#define LAST_LOOK (&looks[G_N_ELEMENTS(looks) - 1])
#define NEAR_THE_LIMIT 1.05

/* That a call is faster changes no status, so it is worth fewer rounds. */
enum { ROUNDS_FOR_FASTER = 6, ROUNDS_BEFORE_GIVING_UP = 8 };

void paired_add_round(paired_samples *self, double ratio) {
    self->logarithms[self->rounds++] = log(ratio);
}

static const struct look *latest_look(const paired_samples *self) {
    const struct look *latest = NULL;
    for (const struct look *each = looks; each <= LAST_LOOK && each->rounds <= self->rounds; each++)
        latest = each;
    return latest;
}

/* The interval at `look`, if the first `count` rounds are typical. */
static interval interval_at(const paired_samples *self, unsigned count, const struct look *look) {
    double mean = 0, squares = 0;
    for (unsigned i = 0; i < count; i++)
        mean += self->logarithms[i] / count;
    for (unsigned i = 0; i < count; i++)
        squares += pow(self->logarithms[i] - mean, 2);
    double reach = look ? look->quantile * sqrt(squares / (count - 1) / look->rounds) : INFINITY;
    return (interval){exp(mean), exp(mean - reach), exp(mean + reach)};
}

interval paired_interval(const paired_samples *self) {
    const struct look *look = latest_look(self);
    return interval_at(self, look ? look->rounds : self->rounds, look);
}

speed_change paired_change(const paired_samples *self) {
    interval ratio = paired_interval(self);
    return ratio.low > self->limit        ? SPEED_SLOWER
           : ratio.high < 1 / self->limit ? SPEED_FASTER
           : ratio.high <= self->limit    ? SPEED_SAME
                                          : SPEED_UNDECIDED;
}

bool paired_is_at_limit(const paired_samples *self) {
    interval ratio = paired_interval(self);
    return paired_change(self) == SPEED_UNDECIDED && ratio.low > self->limit / NEAR_THE_LIMIT &&
           ratio.high < self->limit * NEAR_THE_LIMIT;
}

/* Whether even the last look would be far from telling anything. */
static bool is_hopeless(const paired_samples *self) {
    interval last = interval_at(self, self->rounds, LAST_LOOK);
    double reach = log(last.high / last.median);
    return reach > 2 * log(NEAR_THE_LIMIT) && reach > 2 * fabs(log(last.median / self->limit));
}

bool paired_wants_round(const paired_samples *self) {
    const struct look *look = latest_look(self);
    if (!look || look->rounds != self->rounds)
        return true;
    speed_change change = paired_change(self);
    if (change == SPEED_SAME)
        return paired_interval(self).median < 1 / self->limit && self->rounds < ROUNDS_FOR_FASTER;
    return change == SPEED_UNDECIDED && look != LAST_LOOK && !paired_is_at_limit(self) &&
           (self->rounds < ROUNDS_BEFORE_GIVING_UP || !is_hopeless(self));
}
