/* Where the operands of a call live: on an OpenCL device, or with a host library in this process.
   The latter has NULL for its device, its context and its queue. */
#pragma once

#include "queue.h"

typedef struct {
    bool (*supports)(cl_device_id device, const precision *type);
    arithmetic (*arithmetic)(cl_device_id device, const precision *type);
    size_t (*alignment)(cl_device_id device); /* of the guard regions */
    bool (*holds)(cl_device_id device, const blas_case *call, outcome *result);
    bool (*computes_on_host)(cl_device_id device);
    /* Makes the problem of a call that is to be judged. */
    problem *(*pose)(const blas_case *call, arithmetic device, size_t alignment);
} residence;

const residence *residence_of(cl_device_id device);
