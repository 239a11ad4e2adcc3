/* Device buffers that serve case after case. Each has memory on the host, from which it is filled
   and in which it is judged. */
#pragma once

#include "queue.h"

enum { LARGEST_SPARE_BYTES = 1 << 23 };

typedef struct {
    cl_mem buffer;
    unsigned char *host;
    /* The mapped buffer whose memory `host` is, which a GPU reaches without the driver's copying.
       Where kernels work in the host's memory it is `buffer` itself, and nothing is transferred. */
    cl_mem mapped;
    size_t capacity;
} spare_buffer;

typedef struct spare_pool spare_pool;

/* The queue must outlast the pool. */
spare_pool *spare_pool_new(const device_queue *where);
void spare_pool_free(spare_pool *self);

/* A buffer that will begin with these bytes, or NULL with a finding. */
spare_buffer *spare_pool_lend(spare_pool *self, const void *bytes, size_t size, outcome *result);
void spare_pool_take_back(spare_pool *self, spare_buffer *lent);

/* Once the queue has finished, `host` has the buffer's first `size` bytes. */
cl_int spare_buffer_download(const spare_buffer *self, cl_command_queue queue, size_t size);
