#include "buffers.h"

#include <errno.h>
#include <string.h>

size_t buffer_alignment(cl_device_id device) {
    return MAX(opencl_device_number(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1);
}

static size_t round_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

static const unsigned char *uploaded_bytes(const buffer_image *image) {
    return (const unsigned char *)image->bytes + image->uploaded.origin;
}

static bool create(device_buffer *self, const device_queue *where, cl_mem_flags source, size_t size,
                   const void *bytes, outcome *result) {
    cl_int status = CL_SUCCESS;
    self->whole =
        clCreateBuffer(where->context, CL_MEM_READ_WRITE | source, size, (void *)bytes, &status);
    return opencl_check(status, "clCreateBuffer", result);
}

static bool carve(device_buffer *self, outcome *result) {
    const buffer_image *image = &self->image;
    cl_buffer_region region = {self->origin + image->passed.origin - image->uploaded.origin,
                               image->passed.size};
    cl_int status = CL_SUCCESS;
    self->passed = clCreateSubBuffer(self->whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                     &region, &status);
    return opencl_check(status, "clCreateSubBuffer", result);
}

static bool borrow(device_buffer *self, arena *lender, outcome *result) {
    if (!arena_lend(lender, self->image.bytes, self->image.size, &self->loan, result))
        return false;
    self->whole = self->loan.buffer;
    self->origin = self->loan.origin;
    return true;
}

static cl_int transfer_loans(const device_buffer *buffers, size_t count, transfer_way way,
                             cl_command_queue queue) {
    g_autofree arena_loan *loans = g_new(arena_loan, count);
    for (size_t i = 0; i < count; i++)
        loans[i] = buffers[i].loan;
    return arena_transfer(loans, count, way, queue);
}

cl_int buffers_send(const device_buffer *buffers, size_t count, cl_command_queue queue) {
    return transfer_loans(buffers, count, TO_DEVICE, queue);
}

static bool surround(device_buffer *self, size_t alignment, outcome *result) {
    const buffer_image *image = &self->image;
    self->host = guard_pages_new(image->bytes, image->size, image->uploaded.origin,
                                 image->uploaded.size, alignment);
    if (!self->host)
        outcome_fail(result, FAILURE_DRIVER, "mmap", "no guard pages could be put around %s: %s",
                     image->name, g_strerror(errno));
    return self->host != NULL;
}

bool buffer_keep_on_host(device_buffer *self, buffer_image image, outcome *result) {
    *self = (device_buffer){.image = image};
    /* No size is a multiple of a larger number. */
    if (!surround(self, image.guards_start ? image.size + 1 : 1, result))
        return false;
    self->array = (unsigned char *)guard_pages_buffer(self->host) + image.passed.origin -
                  image.uploaded.origin;
    return true;
}

bool buffer_upload(device_buffer *self, const device_queue *where, buffer_image image,
                   outcome *result) {
    *self = (device_buffer){.image = image};
    bool alone = !image.bytes || image.passed.size == image.uploaded.size;
    bool made = false;
    if (!image.bytes)
        made = create(self, where, 0, image.passed.size, NULL, result);
    else if (image.uploaded.size < image.size && opencl_runs_on_host(where->device))
        made = surround(self, buffer_alignment(where->device), result) &&
               create(self, where, CL_MEM_USE_HOST_PTR, image.uploaded.size,
                      guard_pages_buffer(self->host), result);
    else if (where->arena && !alone && image.uploaded.size == image.size &&
             image.size <= LARGEST_LOAN_BYTES)
        made = borrow(self, where->arena, result);
    else
        made = create(self, where, CL_MEM_COPY_HOST_PTR, image.uploaded.size,
                      uploaded_bytes(&image), result);
    if (made && alone)
        self->passed = self->whole;
    return made && (alone || carve(self, result));
}

bool buffers_upload_together(device_buffer *buffers, const device_queue *where,
                             const buffer_image *images, size_t count, outcome *result) {
    g_autoptr(GByteArray) all = g_byte_array_new();
    for (size_t i = 0; i < count; i++) {
        g_byte_array_set_size(all, (guint)round_up(all->len, buffer_alignment(where->device)));
        buffers[i] = (device_buffer){.image = images[i], .origin = all->len};
        g_byte_array_append(all, uploaded_bytes(&images[i]), (guint)images[i].uploaded.size);
    }
    bool made = create(&buffers[0], where, CL_MEM_COPY_HOST_PTR, all->len, all->data, result);
    for (size_t i = 0; made && i < count; i++) {
        if (i > 0)
            clRetainMemObject(buffers[i].whole = buffers[0].whole);
        made = carve(&buffers[i], result);
    }
    return made;
}

/* What lay around a buffer that had nothing around it on the device. */
static void restore_margins(const device_buffer *self, unsigned char *copy) {
    const buffer_image *image = &self->image;
    const unsigned char *around = self->host ? guard_pages_lift(self->host) : image->bytes;
    size_t end = image->uploaded.origin + image->uploaded.size;
    memcpy(copy, around, image->uploaded.origin);
    memcpy(copy + end, around + end, image->size - end);
}

static bool margin_changed(const buffer_image *image, const unsigned char *copy, guard_side side) {
    size_t end = image->uploaded.origin + image->uploaded.size;
    return side == GUARD_BEFORE ? memcmp(copy, image->bytes, image->uploaded.origin) != 0
                                : memcmp(copy + end, (const unsigned char *)image->bytes + end,
                                         image->size - end) != 0;
}

static void judge_guard_pages(const device_buffer *self, const unsigned char *copy,
                              outcome *result) {
    const buffer_image *image = &self->image;
    result->fenced |= self->host != NULL;
    for (guard_side side = 0; self->host && side < GUARD_SIDES; side++) {
        guard_access seen = guard_pages_access(self->host, side);
        if (!seen.touched || (seen.written && margin_changed(image, copy, side)))
            continue;
        outcome_fail(result, seen.written ? FAILURE_OVERWRITE : FAILURE_OVERREAD, image->name,
                     "the call %s %s of the %s %s: at byte offset %td, in %s of %zu bytes",
                     seen.written ? "wrote" : "read",
                     side == GUARD_BEFORE ? "before the start" : "past the end", image->name,
                     self->array ? "array" : "buffer", seen.position,
                     self->array ? "an array" : "a buffer", image->uploaded.size);
    }
}

static cl_int begin_download(const device_buffer *self, cl_command_queue queue,
                             unsigned char **copy, GPtrArray *allocations) {
    const buffer_image *image = &self->image;
    if (self->loan.block) {
        *copy = self->loan.host;
        return CL_SUCCESS;
    }
    g_ptr_array_add(allocations, *copy = g_malloc(image->size));
    unsigned char *uploaded = *copy + image->uploaded.origin;
    if (!self->array)
        return clEnqueueReadBuffer(queue, self->whole, CL_FALSE, self->origin, image->uploaded.size,
                                   uploaded, 0, NULL, NULL);
    memcpy(uploaded, guard_pages_buffer(self->host), image->uploaded.size);
    return CL_SUCCESS;
}

bool buffers_download(const device_buffer *buffers, size_t count, cl_command_queue queue,
                      unsigned char **images, GPtrArray *allocations, outcome *result) {
    cl_int status = transfer_loans(buffers, count, TO_HOST, queue);
    for (size_t i = 0; i < count && status == CL_SUCCESS; i++)
        status = begin_download(&buffers[i], queue, &images[i], allocations);
    if (!queue_finish(queue, result) || !opencl_check(status, "clEnqueueReadBuffer", result))
        return false;
    for (size_t i = 0; i < count; i++) {
        restore_margins(&buffers[i], images[i]);
        judge_guard_pages(&buffers[i], images[i], result);
    }
    return true;
}

void buffer_release(device_buffer *self) {
    if (self->passed && self->passed != self->whole)
        clReleaseMemObject(self->passed);
    if (self->loan.block)
        arena_take_back(&self->loan);
    else if (self->whole)
        clReleaseMemObject(self->whole);
    g_clear_pointer(&self->host, guard_pages_free);
    *self = (device_buffer){0};
}
