/* One test of `bench`: a call that is timed in one library, or in two by turns. */
#pragma once

#include "bench.h"
#include "samples.h"

enum { CANDIDATE, BASELINE, MOST_SIDES };

/* What the tests on one device share. The candidate's job is the engine's. Without a baseline its
 * members are NULL. */
typedef struct {
    const bench_request *request;
    device_run *runs[MOST_SIDES];
    session *jobs[MOST_SIDES];
} bench_sides;

typedef struct speed_test speed_test;

speed_test *speed_test_new(const bench_sides *sides, const test *which, test_result *result);
void speed_test_free(speed_test *self);

/* Times it in the workers that the sides have now. Its result stays as not run until it is settled.
 */
void speed_test_round(speed_test *self);

/* For a test that is not settled but has looked slower so far, its name and its ratio; else NULL.
 */
char *speed_test_suspicion(const speed_test *self);

/* Has that side's library build the call's programs in `job`, for the driver's cache. */
void speed_test_compile(const speed_test *self, size_t side, session *job);
