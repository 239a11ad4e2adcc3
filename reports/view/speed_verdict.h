/* What a report of `bench` comes to. */
#pragma once

#include "report.h"

typedef struct {
    unsigned of[SPEED_CHANGE_COUNT], timed;
    /* Over the calls in which the two sides did something different. */
    unsigned differing;
    double log_ratios;
} speed_counts;

speed_counts speed_count(const report *self);

/* A sentence on whether the user's tuning is faster. */
void speed_append_tuning(GString *text, speed_counts counts);

/* Sentences on the device's ceilings and its tuning, each a string of the array. */
GPtrArray *speed_remarks(const suite_result *suite);
