/* An OpenCL driver that compiles and runs nothing, and keeps a checksum of what it is asked to do.
   The loader reaches it through its objects' dispatch table, as it does any other. One thread may
   use it. */
#pragma once

#include "queue.h"

/* A new device that answers as `real` does, with a context and a queue. They are never freed. */
device_queue dry_driver_open(cl_device_id real);

typedef struct {
    GChecksum *calls;    /* set by the caller; gets each call with its arguments */
    GChecksum *programs; /* likewise; gets each program that is built */
    cl_command_queue_properties queue_properties;

    unsigned count;
    /* What follows may depend on an answer that only a real driver has: the call read from the
       device, would have been refused, or is one that this driver lacks. */
    bool needs_real_driver;
} dry_record;

/* Buffers, kernels and events last until the end. Without a record, nothing is noted. */
void dry_driver_begin(dry_record *record);
void dry_driver_end(void);

/* Adds which of the record's objects this is, if it is one. */
void dry_driver_note_object(const void *handle);
