#include "far_buffer.h"

#include "buffers.h"
#include "compaction.h"
#include "element.h"

#include "each.h"
#include <string.h>

#define TWO_TO_THE_31 ((ptrdiff_t)1 << 31)
#define TWO_TO_THE_32 ((ptrdiff_t)1 << 32)

/* Elements from `start` up to `end`, counted from the start of the buffer that the call gets. */
typedef struct {
    ptrdiff_t start, end;
    size_t stored_at; /* where `contents` has them, in bytes */
} window;

struct far_buffer {
    const problem_operand *operand;
    GArray *windows; /* in order, and apart from each other */
    unsigned char *contents;
    size_t contents_size;
    cl_mem whole, passed;
    size_t origin; /* of `passed` in `whole`, in bytes */
};

static ptrdiff_t bytes_of(const far_buffer *self, ptrdiff_t elements) {
    return elements * (ptrdiff_t)self->operand->element_size;
}

/* Adds where a stretch lands if its indices wrap around into `period` values from `lowest` on. */
static void add_wrapped(GArray *windows, const stretch *real, ptrdiff_t lowest, ptrdiff_t period) {
    ptrdiff_t start = MAX(real->on_device, 0), end = real->on_device + real->length;
    while (start < end) {
        ptrdiff_t wrapped = lowest + (start - lowest) % period;
        ptrdiff_t length = MIN(end - start, lowest + period - wrapped);
        g_array_append_val(windows, ((window){.start = wrapped, .end = wrapped + length}));
        start += length;
    }
}

static int by_start(const void *a, const void *b) {
    ptrdiff_t left = ((const window *)a)->start, right = ((const window *)b)->start;
    return (left > right) - (left < right);
}

/* An index may be cut to an int or an unsigned int, or an address to 32 bits. As an int it can be
   negative, so the windows may begin far before the buffer. */
static void choose_windows(far_buffer *self) {
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(window));
    const problem_operand *operand = self->operand;
    ptrdiff_t length =
        compaction_locate(operand->stretches, (ptrdiff_t)operand->buffer_length - 1) + 1;
    FOR_EACH (const stretch, each, operand->stretches) {
        window own = {.start = each->on_device, .end = each->on_device + each->length};
        g_array_append_val(all, own);
        add_wrapped(all, each, 0, TWO_TO_THE_32);
        add_wrapped(all, each, 0, TWO_TO_THE_32 / bytes_of(self, 1));
        if (length > TWO_TO_THE_31)
            add_wrapped(all, each, -TWO_TO_THE_31, TWO_TO_THE_32);
    }
    g_array_sort(all, by_start);
    self->windows = g_array_new(false, false, sizeof(window));
    window *latest = NULL;
    FOR_EACH (const window, each, all) {
        if (latest && each->start <= latest->end) {
            latest->end = MAX(latest->end, each->end);
            continue;
        }
        g_array_append_vals(self->windows, each, 1);
        latest = &g_array_index(self->windows, window, self->windows->len - 1);
    }
    FOR_EACH (window, each, self->windows) {
        each->stored_at = self->contents_size;
        self->contents_size += (size_t)bytes_of(self, each->end - each->start);
    }
}

typedef enum { INTO_WINDOWS, INTO_IMAGE } direction;

/* Copies the stretches between an image and the contents of the windows. */
static void copy_stretches(const far_buffer *self, direction way, unsigned char *image,
                           unsigned char *contents) {
    const window *around = &g_array_index(self->windows, window, 0);
    FOR_EACH (const stretch, each, self->operand->stretches) {
        while (around->end <= each->on_device)
            around++;
        unsigned char *in_image = image + self->operand->guard_size + bytes_of(self, each->on_host);
        unsigned char *in_window =
            contents + around->stored_at + bytes_of(self, each->on_device - around->start);
        memcpy(way == INTO_IMAGE ? in_image : in_window, way == INTO_IMAGE ? in_window : in_image,
               (size_t)bytes_of(self, each->length));
    }
}

static size_t position_in_whole(const far_buffer *self, ptrdiff_t element) {
    return (size_t)((ptrdiff_t)self->origin + bytes_of(self, element));
}

/* A driver may put off the allocation until the first write. */
static bool is_allocated(cl_int status, const char *call, outcome *result) {
    if (status != CL_MEM_OBJECT_ALLOCATION_FAILURE && status != CL_OUT_OF_HOST_MEMORY &&
        status != CL_OUT_OF_RESOURCES)
        return opencl_check(status, call, result);
    outcome_skip(result, "the device has too little free memory for so large a buffer");
    return false;
}

static bool allocate(far_buffer *self, const device_queue *where, size_t size, outcome *result) {
    size_t alignment = buffer_alignment(where->device);
    size_t before = (size_t)-bytes_of(self, g_array_index(self->windows, window, 0).start);
    self->origin = (before + alignment - 1) / alignment * alignment;
    size_t total =
        position_in_whole(self, g_array_index(self->windows, window, self->windows->len - 1).end);
    cl_ulong most = opencl_device_number(where->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    if (total > most) {
        g_autofree char *needed = g_format_size(total), *allowed = g_format_size(most);
        outcome_skip(result,
                     "too large for the device's memory: with room for indices that turn negative "
                     "it needs a buffer of %s, and the limit is %s",
                     needed, allowed);
        return false;
    }
    cl_int status = CL_SUCCESS;
    self->whole = clCreateBuffer(where->context, CL_MEM_READ_WRITE, total, NULL, &status);
    if (!is_allocated(status, "clCreateBuffer", result))
        return false;
    self->passed = clCreateSubBuffer(self->whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                     &(cl_buffer_region){self->origin, size}, &status);
    return is_allocated(status, "clCreateSubBuffer", result);
}

static bool upload(const far_buffer *self, cl_command_queue queue, outcome *result) {
    cl_int status = CL_SUCCESS;
    FOR_EACH (const window, each, self->windows)
        if (status == CL_SUCCESS)
            status = clEnqueueWriteBuffer(queue, self->whole, CL_TRUE,
                                          position_in_whole(self, each->start),
                                          (size_t)bytes_of(self, each->end - each->start),
                                          self->contents + each->stored_at, 0, NULL, NULL);
    return is_allocated(status, "clEnqueueWriteBuffer", result);
}

far_buffer *far_buffer_new(const device_queue *where, const problem_operand *operand,
                           size_t component_size, size_t size, outcome *result) {
    g_autoptr(far_buffer) self = g_new0(far_buffer, 1);
    self->operand = operand;
    choose_windows(self);
    self->contents = g_malloc(self->contents_size);
    element_poison(component_size, self->contents, self->contents_size / component_size,
                   MAX_OPERANDS + (uint32_t)operand->owner);
    copy_stretches(self, INTO_WINDOWS, operand->image, self->contents);
    return allocate(self, where, size, result) && upload(self, where->queue, result)
               ? g_steal_pointer(&self)
               : NULL;
}

void far_buffer_free(far_buffer *self) {
    g_clear_pointer(&self->passed, clReleaseMemObject);
    g_clear_pointer(&self->whole, clReleaseMemObject);
    g_array_unref(self->windows);
    g_free(self->contents);
    g_free(self);
}

cl_mem far_buffer_passed(const far_buffer *self) {
    return self->passed;
}

static void judge_other_windows(const far_buffer *self, const unsigned char *after,
                                outcome *result) {
    size_t count = 0;
    ptrdiff_t first = 0;
    FOR_EACH (const window, each, self->windows) {
        for (ptrdiff_t i = each->start; i < each->end; i++) {
            size_t at = each->stored_at + (size_t)bytes_of(self, i - each->start);
            if (memcmp(after + at, self->contents + at, self->operand->element_size) != 0 &&
                count++ == 0)
                first = i;
        }
    }
    const char *name = self->operand->storage.parameter->name;
    if (count)
        outcome_fail(result, FAILURE_OVERWRITE, name,
                     "%zu element%s of %s_buffer changed that the call must not write\n  first: "
                     "element %td, where an index or address cut to 32 bits points",
                     count, count == 1 ? "" : "s", name, first);
}

unsigned char *far_buffer_download(const far_buffer *self, cl_command_queue queue,
                                   outcome *result) {
    g_autofree unsigned char *after = g_malloc(self->contents_size);
    FOR_EACH (const window, each, self->windows)
        if (!opencl_check(clEnqueueReadBuffer(queue, self->whole, CL_TRUE,
                                              position_in_whole(self, each->start),
                                              (size_t)bytes_of(self, each->end - each->start),
                                              after + each->stored_at, 0, NULL, NULL),
                          "clEnqueueReadBuffer", result))
            return NULL;
    unsigned char *image = g_malloc(self->operand->image_size);
    copy_stretches(self, INTO_IMAGE, image, after);
    /* With the stretches put back as they were, only changes elsewhere remain. */
    copy_stretches(self, INTO_WINDOWS, self->operand->image, after);
    judge_other_windows(self, after, result);
    return image;
}
