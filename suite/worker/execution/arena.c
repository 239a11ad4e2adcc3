#include "arena.h"

#include "drivers.h"
#include "element.h"
#include "turn.h"

#include <string.h>

/* A simulator pays for each byte of a buffer, so blocks grow only as needed. */
enum { SMALLEST_BLOCK_BYTES = 1 << 16, LARGEST_BLOCK_BYTES = 2 * LARGEST_LOAN_BYTES };

/* A step of the salt is no multiple of a size that a kernel is likely to be off by. */
enum { MOST_POISON_BYTES = 2 << 20, BYTES_PER_SALT = 137 * 8, POISON_SALT = 101 };

typedef struct arena_block {
    arena *owner;
    cl_mem buffer;
    /* The mapped buffer whose memory `host` is, which a GPU reaches without the driver's copying.
       Where kernels work in the host's memory it is `buffer` itself, and nothing is transferred. */
    cl_mem mapped;
    unsigned char *host;
    size_t capacity, used, loans;
    size_t poisoned_as; /* the size of the components with which it is filled for good; or 0 */
} block;

struct arena {
    const device_queue *where;
    size_t alignment;
    bool in_host_memory;
    GPtrArray *blocks, *poison;
};

static void block_free(void *pointer) {
    block *self = pointer;
    cl_command_queue queue = self->owner->where->queue;
    if (self->host) {
        clEnqueueUnmapMemObject(queue, self->mapped, self->host, 0, NULL, NULL);
        clFinish(queue);
    }
    if (self->mapped && self->mapped != self->buffer)
        clReleaseMemObject(self->mapped);
    if (self->buffer)
        clReleaseMemObject(self->buffer);
    g_free(self);
}

arena *arena_new(const device_queue *where, size_t alignment) {
    g_autofree char *platform =
        opencl_platform_text(opencl_platform_of(where->device), CL_PLATFORM_NAME);
    return NEW(arena, where, alignment,
               opencl_runs_on_host(where->device) && driver_of_platform(platform)->maps_in_place,
               g_ptr_array_new_with_free_func(block_free),
               g_ptr_array_new_with_free_func(block_free));
}

void arena_free(arena *self) {
    g_ptr_array_unref(self->blocks);
    g_ptr_array_unref(self->poison);
    g_free(self);
}

static bool allocate(block *self, outcome *result) {
    const device_queue *where = self->owner->where;
    cl_int status = CL_SUCCESS;
    turn_end(); /* pinning takes milliseconds */
    self->buffer = clCreateBuffer(where->context, CL_MEM_READ_WRITE, self->capacity, NULL, &status);
    self->mapped = self->owner->in_host_memory || !self->buffer
                       ? self->buffer
                       : clCreateBuffer(where->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                        self->capacity, NULL, &status);
    if (!opencl_check(status, "clCreateBuffer", result))
        return false;
    self->host = clEnqueueMapBuffer(where->queue, self->mapped, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                    0, self->capacity, 0, NULL, NULL, &status);
    return opencl_check(status, "clEnqueueMapBuffer", result);
}

static block *add_block(arena *self, GPtrArray *to, size_t capacity, size_t size, outcome *result) {
    while (capacity < size)
        capacity *= 2;
    block *added = NEW(block, .owner = self, .capacity = capacity);
    if (!allocate(added, result)) {
        block_free(added);
        return NULL;
    }
    g_ptr_array_add(to, added);
    return added;
}

const void *arena_poison(arena *self, size_t component_size, size_t size, size_t salt) {
    size_t origin = salt * BYTES_PER_SALT, end = origin + size + self->alignment;
    FOR_EACH_IN (const block, each, self->poison)
        if (each->poisoned_as == component_size && each->capacity >= end)
            return each->host + origin;
    g_autoptr(outcome) ignored = outcome_new();
    block *added = end <= MOST_POISON_BYTES
                       ? add_block(self, self->poison, SMALLEST_BLOCK_BYTES, 2 * end, ignored)
                       : NULL;
    if (!added)
        return NULL;
    added->poisoned_as = component_size;
    element_poison(component_size, added->host, added->capacity / component_size, POISON_SALT);
    return added->host + origin;
}

static bool is_poison(const arena *self, const void *bytes) {
    FOR_EACH_IN (const block, each, self->poison)
        if ((uintptr_t)bytes - (uintptr_t)each->host < each->capacity)
            return true;
    return false;
}

/* The latest block is the largest, and so the likeliest to hold all the operands of a call. */
static block *block_with_room(arena *self, size_t size, outcome *result) {
    size_t capacity = SMALLEST_BLOCK_BYTES;
    for (guint i = self->blocks->len; i-- > 0;) {
        block *each = self->blocks->pdata[i];
        if (each->capacity - each->used >= size)
            return each;
        capacity = MAX(capacity, MIN(4 * each->capacity, (size_t)LARGEST_BLOCK_BYTES));
    }
    return add_block(self, self->blocks, capacity, size, result);
}

bool arena_lend(arena *self, const void *bytes, size_t size, arena_loan *loan, outcome *result) {
    size_t aligned = (size + self->alignment - 1) / self->alignment * self->alignment;
    block *from = block_with_room(self, aligned, result);
    if (!from)
        return false;
    *loan = (arena_loan){from, from->buffer, from->used, aligned, from->host + from->used};
    from->used += aligned;
    from->loans++;
    loan->source =
        !self->in_host_memory && is_poison(self, bytes) ? bytes : memcpy(loan->host, bytes, size);
    return true;
}

void arena_take_back(const arena_loan *loan) {
    if (--loan->block->loans > 0)
        return;
    /* A transfer, or a call, may still be using it. */
    clFinish(loan->block->owner->where->queue);
    loan->block->used = 0;
}

static bool follows(const arena_loan *next, const arena_loan *before, transfer_way way) {
    return before->block && next->block == before->block &&
           next->origin == before->origin + before->size &&
           (way == TO_HOST || next->source == before->source + before->size);
}

cl_int arena_transfer(const arena_loan *loans, size_t count, transfer_way way,
                      cl_command_queue queue) {
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < count && status == CL_SUCCESS;) {
        arena_loan all = loans[i++];
        for (; i < count && follows(&loans[i], &all, way); i++)
            all.size += loans[i].size;
        if (!all.block || all.block->mapped == all.buffer)
            continue;
        status = way == TO_DEVICE ? clEnqueueWriteBuffer(queue, all.buffer, CL_FALSE, all.origin,
                                                         all.size, all.source, 0, NULL, NULL)
                                  : clEnqueueReadBuffer(queue, all.buffer, CL_FALSE, all.origin,
                                                        all.size, all.host, 0, NULL, NULL);
    }
    return status;
}
