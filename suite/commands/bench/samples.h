/* The times of one call, and what follows from them. docs/speed.md gives the method. */
#pragma once

#include "speed_record.h"

/* The least that give interval_of an interval. */
enum { LEAST_SAMPLES = 8 };

enum { MOST_ROUNDS = 16 };

typedef struct {
    double median, low, high;
} interval;

/* The median of an array of double, and order statistics that enclose the true one with a
   probability of at least 99%, whatever the distribution. With too few values they are 0 and
   infinity. The array must not be empty. */
interval interval_of(const GArray *values);

/* How long the candidate takes over how long the baseline does. One process can be faster than
   another for all its life, by where its memory and its threads happen to lie. So a round, which
   has workers of its own, counts as one observation. */
typedef struct {
    double limit; /* the least ratio that is a change, such as 1.2 */
    unsigned rounds;
    double logarithms[MOST_ROUNDS]; /* of each round's ratio */
} paired_samples;

void paired_add_round(paired_samples *self, double ratio);

/* The geometric mean, and the interval of the latest look at it; before the first, 0 and infinity.
   The intervals of all looks together hold the true ratio with a probability of 99%. */
interval paired_interval(const paired_samples *self);

speed_change paired_change(const paired_samples *self);

/* It is undecided, but known to lie within 5% of the limit. */
bool paired_is_at_limit(const paired_samples *self);

bool paired_wants_round(const paired_samples *self);
