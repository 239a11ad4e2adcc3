#include "stage.h"

#include "direct/direct.h"
#include "element.h"
#include "judge.h"
#include "refusal.h"

#include <clblast_c.h>
#include <stdlib.h>
#include <string.h>

enum { TEMPORARY_GUARD_BYTES = 16384 };

static const blas_case *call_of(const stage *self) {
    return &self->problem->call;
}

static void *allocate(stage *self, size_t size) {
    void *memory = g_malloc0(size);
    g_ptr_array_add(self->allocations, memory);
    return memory;
}

static bool is_shortened(const blas_case *call, case_part part, size_t operand) {
    return call->breakage == BREAK_SHORT && call->broken->part == part &&
           call->broken->operand == operand;
}

static bool carve(staged_buffer *buffer, cl_buffer_region passed, outcome *result) {
    cl_int status = CL_SUCCESS;
    buffer->passed = clCreateSubBuffer(buffer->whole, CL_MEM_READ_WRITE,
                                       CL_BUFFER_CREATE_TYPE_REGION, &passed, &status);
    return place_check(status, "clCreateSubBuffer", result);
}

static bool upload(const place *where, staged_buffer *buffer, const void *image, size_t size,
                   cl_buffer_region passed, outcome *result) {
    cl_int status = CL_SUCCESS;
    cl_mem_flags source = buffer->host ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    buffer->whole =
        clCreateBuffer(where->context, CL_MEM_READ_WRITE | source, size, (void *)image, &status);
    if (!place_check(status, "clCreateBuffer", result))
        return false;
    if (passed.size == size) {
        buffer->passed = buffer->whole;
        return place_check(clRetainMemObject(buffer->whole), "clRetainMemObject", result);
    }
    return carve(buffer, passed, result);
}

/* The part of an operand's image that is on the device. */
static cl_buffer_region uploaded_part(const stage *self, size_t position) {
    const problem_operand *operand = &self->problem->operands[position];
    size_t margin = call_of(self)->buffers == BUFFERS_BARE && !call_of(self)->breakage
                        ? operand->guard_size
                        : 0;
    return (cl_buffer_region){margin, operand->image_size - 2 * margin};
}

static bool upload_operand(stage *self, const place *where, size_t position, outcome *result) {
    const problem_operand *operand = &self->problem->operands[position];
    cl_buffer_region part = uploaded_part(self, position);
    cl_buffer_region passed = {operand->guard_size - part.origin,
                               operand->storage.length * operand->element_size};
    if (is_shortened(call_of(self), PART_BUFFER, position))
        passed.size -= operand->element_size;
    else if (call_of(self)->buffers == BUFFERS_GUARDED)
        passed.size += operand->guard_size;
    if (passed.size == 0) {
        outcome_skip(result, "OpenCL has no empty buffers");
        return false;
    }
    /* On a CPU, a write past a bare buffer would otherwise damage the heap, and show much later. */
    staged_buffer *buffer = &self->buffers[position];
    if (part.origin && place_device_number(where->device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) {
        buffer->host =
            aligned_alloc(self->alignment, operand->image_size / self->alignment * self->alignment +
                                               self->alignment);
        g_ptr_array_add(self->allocations,
                        memcpy(buffer->host, operand->image, operand->image_size));
    }
    return upload(where, buffer, (buffer->host ? buffer->host : operand->image) + part.origin,
                  part.size, passed, result);
}

static call_value scalars_value(stage *self, const argument *which) {
    const blas_case *call = call_of(self);
    size_t components = function_scalar_components(call->function, which);
    size_t items = which->type == ARGUMENT_SCALARS ? case_batches(call) : 1;
    void *numbers = allocate(self, items * sizeof(cl_double2));
    for (size_t i = 0; i < items * components; i++) {
        double complex value = case_scalar(call, which->parameter->kind, i / components);
        element_store(call->function->precision, numbers, i,
                      i % components ? cimag(value) : creal(value));
    }
    return (call_value){.pointer = numbers, .count = items * components};
}

static call_value offsets_value(stage *self, const argument *which) {
    size_t items = case_batches(call_of(self));
    size_t *offsets = allocate(self, items * sizeof *offsets);
    for (size_t i = 0; i < items; i++)
        offsets[i] = storage_item_offset(&self->problem->operands[which->operand].storage, i);
    return (call_value){.pointer = offsets, .count = items};
}

static call_value option_value(const stage *self, const argument *which, outcome *result) {
    const option_type *type = parameter_option_type(which->parameter->kind);
    const char *name = type->values[case_value(call_of(self), which)];
    int value = 0;
    if (!self->via->constant(type->type, name, &value))
        outcome_fail(result, FAILURE_MISMATCH, name, "the %s binding has no constant %s",
                     self->via->name, name);
    return (call_value){(size_t)value};
}

static call_value value_of(stage *self, const argument *which, outcome *result) {
    switch (which->type) {
    case ARGUMENT_OPTION:
        return option_value(self, which, result);
    case ARGUMENT_SCALAR:
    case ARGUMENT_SCALARS:
        return scalars_value(self, which);
    case ARGUMENT_SIZES:
        return offsets_value(self, which);
    case ARGUMENT_BUFFER:
        return (call_value){.pointer = which->part == PART_TEMPORARY
                                           ? self->temporary.passed
                                           : self->buffers[which->operand].passed};
    case ARGUMENT_QUEUE:
        return (call_value){.pointer = &self->queue};
    case ARGUMENT_EVENT:
        return call_of(self)->event == EVENT_NULL ? (call_value){.absent = true}
                                                  : (call_value){.pointer = &self->event};
    case ARGUMENT_SIZE_OUT:
        return (call_value){0};
    default:
        return (call_value){case_value(call_of(self), which)};
    }
}

static size_t temporary_guard(const stage *self) {
    return MAX(TEMPORARY_GUARD_BYTES, self->alignment);
}

static bool query_size(stage *self, const binding *via, size_t *size, outcome *result) {
    const function *query = call_of(self)->function->size_query;
    call_value values[MAX_ARGUMENTS];
    for (size_t i = 0; i < query->argument_count; i++)
        values[i] = value_of(self, &query->arguments[i], result);
    *size = 0;
    values[query->argument_count - 1] = (call_value){.pointer = size, .count = 1};
    call_result answer = via->call(query, values, false);
    g_autofree char *exception = answer.exception;
    return refusal_expect_status(&answer, CLBlastSuccess, query->symbol, result);
}

/* Asks the library for the size, and gives it exactly that between guard regions. A binding that
   gets the size wrong is a finding, and its routine is still tested with the right one. */
static bool upload_temporary(stage *self, const place *where, outcome *result) {
    const function *query = call_of(self)->function->size_query;
    const precision *type = query->precision;
    size_t size = 0, by_binding = 0, guard = temporary_guard(self);
    self->queue = where->queue;
    if (!place_supports(where->device, type))
        return true;
    if (!query_size(self, &direct_binding, &size, result))
        return false;
    if (self->via != &direct_binding && query_size(self, self->via, &by_binding, result) &&
        by_binding != size)
        outcome_fail(result, FAILURE_MISMATCH, "temp_buffer_size",
                     "%s gives %zu through the binding, and %zu directly", query->symbol,
                     by_binding, size);
    if (is_shortened(call_of(self), PART_TEMPORARY, 0) && size == 0) {
        outcome_skip(result, "this call needs no temporary buffer");
        return false;
    }
    if (size == 0)
        return true;
    if (size > place_device_number(where->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) {
        outcome_fail(result, FAILURE_VALUE, "temp_buffer_size",
                     "%s asks for %zu bytes, more than the device has", query->symbol, size);
        return false;
    }
    void *image = g_malloc0(size + 2 * guard);
    element_poison(type->component_size, image, (size + 2 * guard) / type->component_size,
                   MAX_OPERANDS);
    self->temporary_image = g_bytes_new_take(image, size + 2 * guard);
    size_t cut = is_shortened(call_of(self), PART_TEMPORARY, 0)
                     ? type->component_size * type->components
                     : 0;
    return upload(where, &self->temporary, image, size + 2 * guard,
                  (cl_buffer_region){guard, size - cut}, result);
}

stage *stage_new(const binding *via, const place *where, const blas_case *call, outcome *result) {
    const function *called = call->function;
    g_autoptr(stage) self = g_new0(stage, 1);
    self->via = via;
    self->allocations = g_ptr_array_new_with_free_func(g_free);
    self->alignment = MAX(place_device_number(where->device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1);
    self->problem =
        problem_new(call, place_arithmetic(where->device, called->precision), self->alignment);
    for (size_t i = 0; i < called->operand_count; i++)
        if (!upload_operand(self, where, i, result))
            return NULL;
    if (called->size_query && !upload_temporary(self, where, result))
        return NULL;
    for (size_t i = 0; i < called->argument_count; i++)
        self->values[i] = value_of(self, &called->arguments[i], result);
    if (call->breakage)
        refusal_break(call, &self->values[call->broken - called->arguments]);
    self->trace.withhold_kernels = refusal_is_hazardous(call);
    return g_steal_pointer(&self);
}

static void release(const staged_buffer *buffer) {
    if (buffer->passed)
        clReleaseMemObject(buffer->passed);
    if (buffer->whole)
        clReleaseMemObject(buffer->whole);
}

stage *stage_new_in_one_buffer(const binding *via, const place *where, const blas_case *call,
                               outcome *result) {
    g_autoptr(stage) self = stage_new(via, where, call, result);
    if (!self)
        return NULL;
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < self->problem->operand_count; i++) {
        const problem_operand *operand = &self->problem->operands[i];
        release(&self->buffers[i]);
        g_string_set_size(all,
                          (all->len + self->alignment - 1) / self->alignment * self->alignment);
        self->buffers[i] = (staged_buffer){.origin = all->len};
        g_string_append_len(all, (const char *)operand->image, (gssize)operand->image_size);
    }
    for (size_t i = 0; i < self->problem->operand_count; i++) {
        const problem_operand *operand = &self->problem->operands[i];
        staged_buffer *buffer = &self->buffers[i];
        cl_buffer_region passed = {buffer->origin + operand->guard_size,
                                   operand->storage.length * operand->element_size};
        if (i > 0)
            clRetainMemObject(buffer->whole = self->buffers[0].whole);
        if (!(i > 0 ? carve(buffer, passed, result)
                    : upload(where, buffer, all->str, all->len, passed, result)))
            return NULL;
    }
    for (size_t i = 0; i < call->function->argument_count; i++)
        self->values[i] = value_of(self, &call->function->arguments[i], result);
    return g_steal_pointer(&self);
}

void stage_free(stage *self) {
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        release(&self->buffers[i]);
    release(&self->temporary);
    g_bytes_unref(self->temporary_image);
    g_ptr_array_unref(self->allocations);
    interposer_clear(&self->trace);
    g_free(self->returned.exception);
    problem_free(self->problem);
    g_free(self);
}

void stage_call(stage *self, cl_command_queue queue) {
    interposer_clear(&self->trace);
    g_free(self->returned.exception);
    opencl_trace asked = self->trace;
    self->trace = (opencl_trace){queue, asked.withhold_kernels, asked.on_block, asked.context};
    self->queue = queue;
    self->event = NULL;
    interposer_begin(&self->trace);
    self->returned =
        self->via->call(call_of(self)->function, self->values, call_of(self)->throwing);
    interposer_end();
}

/* A call may keep programs, which are cached, and hands over its event. All else must balance. */
static void judge_references(const stage *self, outcome *result) {
    for (object_kind kind = 0; kind < OBJECT_KINDS; kind++) {
        int kept = self->trace.counts.references[kind] - (kind == OBJECT_EVENT && self->event);
        if (kept != 0 && kind != OBJECT_PROGRAM)
            outcome_fail(result, FAILURE_LEAK, object_words[kind],
                         kept > 0 ? "the call leaks %d reference(s) to an OpenCL %s"
                                  : "the call releases %d reference(s) too many to an OpenCL %s",
                         ABS(kept), object_words[kind]);
    }
}

bool stage_judge_call(const stage *self, outcome *result) {
    result->calls++;
    g_free(result->kernels);
    g_free(result->parameters);
    result->kernels = g_strdup(self->trace.kernels->str);
    result->parameters = g_strdup(self->trace.parameters->str);
    if (self->trace.strayed)
        outcome_fail(result, FAILURE_EVENT, "queue",
                     "the call put work on another queue than the one it was given");
    judge_references(self, result);
    return refusal_judge(call_of(self), self->via, &self->returned, result);
}

static void add_finding(judged_fault fault, const char *operand, const char *text, void *result) {
    static const failure_kind kinds[] = {[JUDGED_WRONG] = FAILURE_VALUE,
                                         [JUDGED_NOT_FINITE] = FAILURE_NAN,
                                         [JUDGED_OVERWRITTEN] = FAILURE_OVERWRITE};
    outcome_fail(result, kinds[fault], operand, "%s", text);
}

static bool download(cl_command_queue queue, const staged_buffer *buffer, size_t size, void *image,
                     outcome *result) {
    return place_check(clEnqueueReadBuffer(queue, buffer->whole, CL_TRUE, buffer->origin, size,
                                           image, 0, NULL, NULL),
                       "clEnqueueReadBuffer", result);
}

static void judge_temporary(const stage *self, cl_command_queue queue, outcome *result) {
    size_t size = 0, guard = temporary_guard(self);
    const char *before = g_bytes_get_data(self->temporary_image, &size);
    g_autofree char *after = g_malloc(size);
    if (download(queue, &self->temporary, size, after, result) &&
        (memcmp(before, after, guard) != 0 ||
         memcmp(before + size - guard, after + size - guard, guard) != 0))
        outcome_fail(result, FAILURE_OVERWRITE, "temp_buffer",
                     "the call wrote outside the %zu bytes of temp_buffer that it asked for",
                     size - 2 * guard);
}

void stage_judge_buffers(const stage *self, cl_command_queue queue, bool computed,
                         outcome *result) {
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < self->problem->operand_count; i++) {
        const problem_operand *operand = &self->problem->operands[i];
        cl_buffer_region part = uploaded_part(self, i);
        const unsigned char *around =
            self->buffers[i].host ? self->buffers[i].host : operand->image;
        unsigned char *image =
            part.origin ? g_memdup2(around, operand->image_size) : g_malloc(operand->image_size);
        g_ptr_array_add(images, image);
        if (!download(queue, &self->buffers[i], part.size, image + part.origin, result))
            return;
    }
    double fraction = judge_images(self->problem, (unsigned char *const *)images->pdata, computed,
                                   add_finding, result);
    result->error_fraction = MAX(result->error_fraction, fraction);
    if (self->temporary_image)
        judge_temporary(self, queue, result);
}
