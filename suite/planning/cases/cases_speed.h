/* The calls that `bench` times. */
#pragma once

#include "device_parameters.h"

typedef struct speed_shape {
    const char *name; /* the last part of a test's id */
    /* The extent at each level of BLAS, on a CPU and on any other device. */
    size_t on_cpu[3], on_gpu[3];
    /* It has the proportions of the shape before it, so that a plot joins the two. */
    bool on_curve;
    /* Changes a square call, unless it is NULL. False if the function has no such shape. */
    bool (*adjust)(blas_case *call, const device_parameters *own);
} speed_shape;

/* Ends in a row without a name. */
extern const speed_shape speed_shapes[];

/* Whether a function has this shape depends on the function alone. `own` may be NULL. */
bool speed_case(const speed_shape *row, const function *called, bool on_cpu,
                const device_parameters *own, blas_case *call);

/* Whether it is one of the few calls that between them run each tunable kernel in each precision.
 */
bool speed_case_is_sample(const speed_shape *row, const function *called);

/* The geometric mean of the call's extents. */
double speed_case_size(const blas_case *call);
