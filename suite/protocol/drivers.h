/* What the suite knows about particular OpenCL drivers. A driver needs no profile to be tested. */
#pragma once

#include "outcome.h"

enum { MOST_DRIVER_LIBRARIES = 4, MOST_DRIVER_VARIABLES = 2 };

/* An environment variable. One that `adds` keeps the value that it had, before a space. */
typedef struct {
    const char *name, *value;
    bool adds;
    /* Unless 0, it is only for a device of this driver, with at most this major version. */
    unsigned last_version;
} driver_variable;

/* A list ends in a row without a kernel's driver, whose value is for a machine with none of them.
 */
typedef struct {
    const char *kernel_driver, *value;
} driver_switch;

/* Any member but the name may be 0. */
typedef struct {
    const char *name;          /* in sentences, and for --device */
    const char *platform_name; /* by which its devices are recognised */

    /* Where `doctor` looks for it when no .icd file names it. */
    const char *libraries[MOST_DRIVER_LIBRARIES + 1];
    /* A glob for the files through which it reaches its GPUs. */
    const char *device_files;
    /* A file that shows such a GPU even where OpenCL lists none, and what to call that GPU. */
    const char *gpu_file, *gpu;

    /* Globs, with spaces between them, for the variables that change what it offers or does. */
    const char *variables;

    /* For one that offers no device unless a variable names its driver: that, and its values. */
    const char *enable_variable;
    const driver_switch *enable_values;
    /* For a driver that runs on the host's cores: what limits its threads. */
    const char *threads_variable;
    driver_variable pin_threads; /* each to a core */
    /* What every worker gets, unless the user has set it. */
    driver_variable usual;
    /* What makes a context cheaper to make, by letting only two of its queues work at once. */
    driver_variable few_queues;
    /* What --fast-compile sets. */
    driver_variable fast_compile[MOST_DRIVER_VARIABLES];
    /* What keeps its optimiser from dropping an access that it can tell is out of bounds. */
    driver_variable keep_stray_accesses;
    /* What makes it offer three devices, for the tests that need several. */
    driver_variable virtual_devices;
    /* It aborts unless it can write this folder of the user's cache, or the variable names one. */
    const char *cache_folder, *cache_variable;
    /* How many workers may feed one of its devices at once; 0 for any number. See turn.h. */
    unsigned feeders;
    /* It shuts a device down when no process has it open, and the next must start it again. */
    bool sleeps;
    /* Asking it for a program's binary compiles the program again; see source_binaries.h. */
    bool binaries_are_costly;
    /* On a CPU, mapping a buffer gives the very memory that kernels use, even while it is mapped.
     */
    bool maps_in_place;
    /* It may list Intel's subgroups, and yet cannot link their shuffles of vectors. */
    bool lacks_vector_shuffles;

    /* What its compiler prints when a kernel needs more local memory than the device has. */
    const char *lacks_local_memory;
    /* What it prints when it finds a fault in a kernel. */
    const complaint *complaints;
} driver_profile;

/* Ends in a row without a name. */
extern const driver_profile driver_profiles[];

#define FOR_EACH_DRIVER(profile)                                                                   \
    for (const driver_profile *profile = driver_profiles; profile->name; profile++)

/* The profile of a platform; one with nothing set if there is none. */
const driver_profile *driver_of_platform(const char *platform_name);

/* The driver that can offer virtual devices. */
const driver_profile *driver_with_virtual_devices(void);
