/* What a library with a certain fault would make of a problem, beside what this one did make of it.
   A forecast may change the right answer, or take the fault's trace out of the results. */
#pragma once

#include "judge.h"

typedef struct {
    problem *problem;
    /* The images after the call, as for judge_images. */
    unsigned char *images[MAX_OPERANDS];
    bool computed;
    /* The two above are its own. Until then they are borrowed, and must not change. */
    bool edited;
    /* How many elements it lets be right or wrong, and how many of them lie outside the results. */
    size_t spared, strays;
} forecast;

/* One that borrows from `self`. */
forecast forecast_after(const forecast *self);
void forecast_clear(forecast *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(forecast, forecast_clear)

/* Makes the problem and the images its own. */
problem *forecast_edit(forecast *self);

/* The problem that another call poses on the same buffers; NULL if it reaches beyond them. With
   `real_parts`, its imaginary inputs are 0. */
problem *forecast_pose(const problem *self, const blas_case *call, bool real_parts);

/* Expects the results of that other call. False, with nothing changed, where forecast_pose fails.
 */
bool forecast_as_if(forecast *self, const blas_case *call, bool real_parts);

/* Where the buffer of an operand begins, before the call and after it. */
const void *forecast_before(const forecast *self, size_t operand);
void *forecast_result(const forecast *self, size_t operand);

/* Asks no more than that of one element of an output. */
void forecast_spare(forecast *self, size_t operand, size_t index, result_demand wanted);

/* Lets the call write an element of the operand's buffer or guards that it must not. */
void forecast_stray(forecast *self, size_t operand, size_t index);

/* As judge_images, but nothing is used up. */
void forecast_judge(const forecast *self, judge_listener *report, void *context);
