/* Watches the OpenCL calls of this process. The worker exports OpenCL's names, so that CLBlast's
   calls arrive here first. It changes none of them, except as meddling.h, disguise.h, probing.h
   and source_binaries.h are asked to. */
#pragma once

#include <CL/cl.h>
#include <glib.h>
#include <stdbool.h>

typedef enum {
    OBJECT_CONTEXT,
    OBJECT_QUEUE,
    OBJECT_BUFFER,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_EVENT,
    OBJECT_KINDS
} object_kind;

/* "context" and so on. */
extern const char *const object_words[];

typedef struct {
    /* Creations and retains, less releases. */
    int references[OBJECT_KINDS];
    int source_builds, binary_builds;
} opencl_counts;

/* What one thread did between interposer_begin and interposer_end. */
typedef struct {
    /* Set by the caller. */
    cl_command_queue queue;
    const struct opencl_meddling *meddling; /* or NULL */

    opencl_counts counts;
    GString *kernels;    /* each name once, with commas between them */
    GString *built;      /* those of the programs that it built, likewise */
    GString *parameters; /* the "NAME=1 NAME=2" of the programs that they belong to */
    GPtrArray *commands; /* for each command enqueued, its event or NULL */
    unsigned launches, allocations, waits; /* of kernels, of buffers, and for the device */
    /* The checksum of the latest source whose program was withheld, or "". */
    char withheld_source[48];
    bool printed_before_program; /* before one that was withheld */

    cl_device_id context_device; /* the first of the latest context that it made, or NULL */
    bool strayed;                /* a command went to another queue */
    bool beyond_limits; /* the driver refused a work-group larger than the kernel allows there */
    /* The driver said that a kernel needs more local memory than the device has. */
    bool lacks_local_memory;
} opencl_trace;

void interposer_begin(opencl_trace *trace);
void interposer_end(void);
void interposer_clear(opencl_trace *trace);

/* The whole process so far. */
opencl_counts interposer_totals(void);

/* The options of the latest build; interned. */
const char *interposer_build_options(void);
