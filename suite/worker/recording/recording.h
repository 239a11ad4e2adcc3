/* What a library would give the driver for a case, with nothing compiled or run. */
#pragma once

#include "caller.h"
#include "queue.h"

/* Makes a device ready for the library's first call. It is called again for each case. */
typedef bool recording_setup(void *context, cl_device_id device, bool is_new, GError **error);

typedef struct {
    cl_device_id real;
    recording_setup *set_up;
    void *context;
} recorder;

/* The device on which calls with that `tuning` are recorded. */
const device_queue *recording_place(const recorder *self, const char *tuning, GError **error);

/* Adds a checksum of the call to `records`, or null if only a real run can tell what it does.
   `records` may be NULL. `result` gets the kernels that it would launch. */
bool recording_take(const recorder *self, const binding_caller *via, const blas_case *call,
                    json_t *records, outcome *result, GError **error);
