#include "spare_buffer.h"

#include "drivers.h"

#include <string.h>

/* Capacities are powers of two from here. */
enum { SMALLEST_SPARE_BYTES = 1 << 16 };

struct spare_pool {
    const device_queue *where;
    bool in_host_memory;
    GPtrArray *idle; /* spare_buffer */
};

spare_pool *spare_pool_new(const device_queue *where) {
    g_autofree char *platform =
        opencl_platform_text(opencl_platform_of(where->device), CL_PLATFORM_NAME);
    spare_pool made = {.where = where,
                       .in_host_memory = opencl_runs_on_host(where->device) &&
                                         driver_of_platform(platform)->maps_in_place,
                       .idle = g_ptr_array_new()};
    return g_memdup2(&made, sizeof made);
}

static void release(const spare_pool *self, spare_buffer *spare) {
    if (spare->host) {
        clEnqueueUnmapMemObject(self->where->queue, spare->mapped, spare->host, 0, NULL, NULL);
        clFinish(self->where->queue);
    }
    if (spare->mapped && spare->mapped != spare->buffer)
        clReleaseMemObject(spare->mapped);
    if (spare->buffer)
        clReleaseMemObject(spare->buffer);
    g_free(spare);
}

void spare_pool_free(spare_pool *self) {
    for (guint i = 0; i < self->idle->len; i++)
        release(self, self->idle->pdata[i]);
    g_ptr_array_unref(self->idle);
    g_free(self);
}

static bool allocate(const spare_pool *self, spare_buffer *spare, outcome *result) {
    const device_queue *where = self->where;
    cl_int status = CL_SUCCESS;
    spare->buffer =
        clCreateBuffer(where->context, CL_MEM_READ_WRITE, spare->capacity, NULL, &status);
    spare->mapped = self->in_host_memory || !spare->buffer
                        ? spare->buffer
                        : clCreateBuffer(where->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                         spare->capacity, NULL, &status);
    if (!opencl_check(status, "clCreateBuffer", result))
        return false;
    spare->host =
        clEnqueueMapBuffer(where->queue, spare->mapped, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                           spare->capacity, 0, NULL, NULL, &status);
    return opencl_check(status, "clEnqueueMapBuffer", result);
}

static spare_buffer *idle_or_new(spare_pool *self, size_t size, outcome *result) {
    size_t capacity = SMALLEST_SPARE_BYTES;
    while (capacity < size)
        capacity *= 2;
    for (guint i = 0; i < self->idle->len; i++)
        if (((const spare_buffer *)self->idle->pdata[i])->capacity == capacity)
            return g_ptr_array_steal_index_fast(self->idle, i);
    spare_buffer *spare = g_memdup2(&(spare_buffer){.capacity = capacity}, sizeof *spare);
    if (allocate(self, spare, result))
        return spare;
    release(self, spare);
    return NULL;
}

spare_buffer *spare_pool_lend(spare_pool *self, const void *bytes, size_t size, outcome *result) {
    spare_buffer *spare = idle_or_new(self, size, result);
    if (!spare)
        return NULL;
    memcpy(spare->host, bytes, size);
    if (self->in_host_memory ||
        opencl_check(clEnqueueWriteBuffer(self->where->queue, spare->buffer, CL_FALSE, 0, size,
                                          spare->host, 0, NULL, NULL),
                     "clEnqueueWriteBuffer", result))
        return spare;
    release(self, spare);
    return NULL;
}

void spare_pool_take_back(spare_pool *self, spare_buffer *lent) {
    /* The upload, or the call, may still be using it. */
    clFinish(self->where->queue);
    g_ptr_array_add(self->idle, lent);
}

cl_int spare_buffer_download(const spare_buffer *self, cl_command_queue queue, size_t size) {
    return self->mapped == self->buffer ? CL_SUCCESS
                                        : clEnqueueReadBuffer(queue, self->buffer, CL_FALSE, 0,
                                                              size, self->host, 0, NULL, NULL);
}
