/* Devices, and the contexts and queues that calls run in. */
#pragma once

#include "outcome.h"
#include "problem.h"

#include <CL/cl.h>

/* It holds a reference to its context and to its queue. */
typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    /* Where one thread runs case after case; else NULL. */
    struct arena *arena;
} device_queue;

/* Arrays of cl_platform_id and of cl_device_id; empty if there are none. */
GPtrArray *opencl_platforms(void);
GPtrArray *opencl_devices(cl_platform_id platform);

cl_platform_id opencl_platform_of(cl_device_id device);
char *opencl_platform_text(cl_platform_id platform, cl_platform_info which);
char *opencl_device_text(cl_device_id device, cl_device_info which);

/* Any numeric property; 0 if the device does not answer. */
cl_ulong opencl_device_number(cl_device_id device, cl_device_info which);

/* Whether kernels are the host's own code, and so subject to its page protection. */
bool opencl_runs_on_host(cl_device_id device);

bool opencl_supports(cl_device_id device, const precision *type);
arithmetic opencl_arithmetic(cl_device_id device, const precision *type);

/* The same from a device's answers, and from whether CLBlast's kernels use `mad` on it. */
arithmetic opencl_arithmetic_of(cl_device_fp_config config, const char *profile,
                                const char *version, bool uses_mad);
bool opencl_uses_mad(const char *vendor, cl_device_type type);

/* False, with a finding, unless the status of one of our own OpenCL calls is success. */
bool opencl_check(cl_int status, const char *call, outcome *result);

/* NULL with a finding on failure. */
cl_context opencl_context(const cl_device_id *devices, size_t count, outcome *result);

/* A new queue in `context`, or in a new context if that is NULL. Without a device, none. */
bool queue_open(device_queue *self, cl_device_id device, cl_context context,
                cl_command_queue_properties properties, outcome *result);
/* Waits for all that the queue holds; without a queue there is nothing to wait for. */
bool queue_finish(cl_command_queue queue, outcome *result);
void queue_close(device_queue *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(device_queue, queue_close)
