/* Images in a device's memory or in arrays on the host, and the parts of them that a call is given.
 */
#pragma once

#include "arena.h"
#include "guard_pages.h"

typedef struct {
    const void *bytes;
    size_t size;
    /* The part that is on the device, and the part of that which the call is given. Both count from
       the image's start. */
    cl_buffer_region uploaded, passed;
    /* What a finding about it is about: an operand's name, "temp_buffer" or "scratch". */
    const char *name;
    /* On the host, the uploaded part begins against a guard page, and does not end against one. */
    bool guards_start;
} buffer_image;

typedef struct {
    buffer_image image;
    cl_mem whole, passed;
    size_t origin; /* where the uploaded part begins in `whole` */
    /* In place of both buffers: what the call is given of an image that stays on the host. */
    unsigned char *array;
    /* The memory of that image, or on a CPU of one of which `whole` is only the middle; or NULL. */
    guard_pages *host;
    arena_loan loan; /* if `whole` is an arena's */
} device_buffer;

/* What the start of a sub-buffer must be a multiple of. */
size_t buffer_alignment(cl_device_id device);

/* The image must outlast the buffer. Each is false, with a finding, if OpenCL refuses. */
bool buffer_upload(device_buffer *self, const device_queue *where, buffer_image image,
                   outcome *result);
bool buffers_upload_together(device_buffer *buffers, const device_queue *where,
                             const buffer_image *images, size_t count, outcome *result);

/* The images that lie in an arena reach the device only now. */
cl_int buffers_send(const device_buffer *buffers, size_t count, cl_command_queue queue);

/* The "uploaded" part of the image ends against a guard page. */
bool buffer_keep_on_host(device_buffer *self, buffer_image image, outcome *result);

/* Reads the images back through `queue`, and waits for no other. Those of `images` that need
   freeing are added to `allocations`; the others last as long as their buffers. An access to a
   guard page becomes a finding, unless it is a write that the image shows. */
bool buffers_download(const device_buffer *buffers, size_t count, cl_command_queue queue,
                      unsigned char **images, GPtrArray *allocations, outcome *result);

void buffer_release(device_buffer *self);
