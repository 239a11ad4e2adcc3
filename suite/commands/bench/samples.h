/* The times of one call, and what follows from them. docs/speed.md gives the method. */
#pragma once

#include "speed_record.h"

/* The least that give an interval. */
enum { LEAST_SAMPLES = 8 };

/* A call gets further rounds only while it looks slower. */
enum { USUAL_ROUNDS = 4, MOST_ROUNDS = 10 };

typedef struct {
    double median, low, high;
} interval;

/* The median of an array of double, and order statistics that enclose the true one with a
   probability of at least 99%, whatever the distribution. With too few values they are 0 and
   infinity. The array must not be empty. */
interval interval_of(const GArray *values);

/* How long the candidate takes over how long the baseline does. A round has workers of its own. */
typedef struct {
    GArray *ratios; /* double, of all rounds */
    guint round_start;
    unsigned rounds;
    double medians[MOST_ROUNDS];
    double limit; /* the least ratio that is a change, such as 1.2 */
} paired_samples;

/* Whether more samples in this round would change nothing. */
bool paired_round_is_decided(const paired_samples *self);
void paired_end_round(paired_samples *self);

bool paired_wants_round(const paired_samples *self);

/* SPEED_UNDECIDED while further rounds are needed. */
speed_change paired_change(const paired_samples *self);
