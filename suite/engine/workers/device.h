/* The machine's OpenCL devices, as a worker reports them. */
#pragma once

#include "drivers.h"
#include "identity.h"

/* Its strings are interned. */
typedef struct {
    size_t platform, position;
    char *id; /* "P:D" */
    char *name, *platform_name, *driver;
    char *type;       /* "GPU", "CPU" or "accelerator" */
    char *precisions; /* letters out of SDCZH */
    size_t memory, most_work_items, local_memory;
    shuffle_kind shuffles;
    /* Its driver crashes or hangs when asked about it, so only its id is known. */
    bool broken;
    const char *probes; /* for --coverage, the folder of probe_folder.h; else NULL */
    bool on_host;       /* it is no OpenCL device, but the processor that a host library runs on */
} device;

/* An array of device, which is never empty. */
GPtrArray *device_list(double timeout, GError **error);

/* The same with the host alone. */
GPtrArray *device_list_of_host(void);

/* The devices that --device options select, in an array that does not own them. `specs` may be
 * NULL. A broken device is an error if it is selected, or if it might have been the default. */
GPtrArray *device_choose(const GPtrArray *all, const char *const *specs, GError **error);

/* The ids of those that are not broken, as a JSON array. */
json_t *device_ids(const GPtrArray *devices);

const driver_profile *device_driver(const device *self);

bool device_is_cpu(const device *self);
