/* Starts suite/worker for a target. */
#pragma once

#include "binding.h"
#include "child.h"
#include "device.h"
#include "drivers.h"

#include <stdint.h>

/* A device of CLBlast's database that the library is to take the real one for; or a kernel set of a
 * host library, which has only its title and the last two. */
typedef struct {
    identity who;
    const char *title;
    bool has_shuffles; /* the real device has those that this one would use */
    json_t *setup;     /* what a worker is told */
    /* NAME=VALUE, which chooses the set, or NULL for the library's own choice; and the name by
     * which the library then knows it. */
    const char *variable, *reported;
} emulated_device;

/* All members may be 0, which is enough to list devices. */
typedef struct {
    const char *library;                  /* NULL for the system's */
    const struct found_binding *bindings; /* one for each binding_id */
    binding_id via;                       /* whose process to start */
    const device *device;
    const emulated_device *as_device;
    bool fast_compile;
    uint32_t seed;
    bool huge_pages; /* for operands of many megabytes, whose page faults would take long */
    bool steady; /* its speed depends as little as possible on where its threads and pages lie */
    bool for_throughput;      /* it runs case after case, and none of them is timed */
    const char *step_file;    /* for such a one; see step_file.h */
    bool alone;               /* no other worker runs beside it */
    bool many_queues;         /* it may work on more than two at once */
    bool dry;                 /* no call of its library reaches the driver; see recording.h */
    bool keep_stray_accesses; /* see drivers.h */
    bool source_binaries;     /* see source_binaries.h */
    char **environment;       /* more NAME=VALUE, or NULL */
    const char *define;       /* macros to add to CLBLAST_BUILD_OPTIONS */
    bool virtual_devices;     /* makes the driver that can do so offer three */
    size_t operand_bytes; /* that it may keep between calls, beyond the usual limit on its memory */
    double compile_timeout; /* seconds; 0 is the usual limit */
    unsigned
        threads; /* of a driver on the host's cores, which otherwise starts one for each core */
} worker_settings;

/* The environment of a process that uses OpenCL, with `temporary` as its temporary folder. */
char **worker_process_environment(const worker_settings *settings, const char *temporary);

/* Why the driver cannot write the kernel cache that workers give it, or NULL. They use a temporary
   one if the usual folder is unusable from the start. */
const char *worker_process_cache_problem(const driver_profile *profile);

child *worker_process_start(const worker_settings *settings, GError **error);

/* A worker that has loaded the drivers, and then does nothing. It may be NULL. */
child *worker_process_start_idle(void);

/* One request to a worker of its own. A crash, a time-out and an "error" answer are all errors.
The first two have the code WORKER_DIED. */
enum { WORKER_DIED = 1 };
json_t *worker_process_ask_once(const worker_settings *settings, const json_t *request,
                                double timeout, GError **error);

/* What a worker printed, cut down to the lines worth showing, each after a newline and an indent.
 */
char *worker_process_excerpt(const char *output);

/* Why the folder in which the driver would keep compiled kernels is unusable, as an interned
   sentence; else NULL. A driver that cannot write there fails in ways that look like CLBlast's. */
const char *kernel_cache_problem(const driver_profile *profile);

/* Whether the driver is installed, as far as its usual names tell. */
bool kernel_cache_is_needed(const driver_profile *profile);
