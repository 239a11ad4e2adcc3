/* What `watch` saw of the calls of one shape. */
#pragma once

#include "support.h"

/* The kind of a test's failure if the program has got the call wrong. */
#define FAILURE_MISUSE "misuse"

/* Its subject if the call is right, and the program has not waited where it must. */
#define SUBJECT_ORDER "order"

/* The test of how the program ended. It is skipped if no call was seen, and its text says why. */
#define WATCH_EXIT_TEST "watch.any.program.exit"

/* Counts are doubles, since they can exceed 32 bits. Every string is owned. */
typedef struct {
    char *call;
    double calls, checked, wrong, refused;
    double sampled;   /* of those checked, how many only in part */
    double unchecked; /* were due for a check, and could not have it */
    char *why_unchecked;
    double seconds;   /* an estimate, for all of them together */
    double compiling; /* further seconds, for building programs and launching kernels for the first
                         time */
} call_record;

static inline void call_record_free(call_record *self) {
    free_all(self->call, self->why_unchecked, self);
}
