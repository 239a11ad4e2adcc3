/* Times a plan's calls on a target, alone or against a baseline. */
#pragma once

#include "run.h"

enum { USUAL_THRESHOLD = 20, USUAL_TIME_LIMIT = 2 };

/* The context of a request to measure this. */
typedef struct {
    /* Another library, or with a tuning the same one without it; or NULL. */
    const target *baseline;
    double threshold;  /* the percentage by which a call may be slower */
    double time_limit; /* seconds, for one call's samples in one round */
    /* What repeats a test, once its device and its id are added. */
    const char *command;
    bool without_yardsticks;
} bench_request;

extern const measurement measurement_timing;
