/* Compares what a call left in its buffers with what it should have left. */
#pragma once

#include "problem.h"

typedef enum {
    JUDGED_WRONG,       /* finite elements are outside their bound */
    JUDGED_NOT_FINITE,  /* elements are NaN or infinite, and should not be */
    JUDGED_OVERWRITTEN, /* bytes changed that the call must not write */
} judged_fault;

typedef void judge_listener(judged_fault fault, const char *operand, const char *text,
                            void *context);

/* `images` are the images after the call, each at its owner's position, and are used up. If the
   call was not to be `computed`, no byte may have changed. Returns the largest error as a fraction
   of its bound, among the elements that were within it. */
double judge_images(problem *self, unsigned char *const *images, bool computed,
                    judge_listener *report, void *context);

/* Whether -0 and 0 count as different results, as they do where a routine only moves data. */
bool judge_minds_signs_of_zeros(const problem *self);

/* The reference's answer to an index routine, and whether `index` is a right one. */
size_t judge_expected_position(const problem *self);
bool judge_accepts_position(const problem *self, size_t index);
