#include "staged_call.h"

#include "arguments.h"
#include "element.h"
#include "sharing.h"
#include "status_check.h"
#include "weighing.h"

#include "comma_list.h"
#include "library.h"
#include "residence.h"
#include <clblast_c.h>
#include <string.h>

enum { TEMPORARY_GUARD_BYTES = 16384, LARGEST_SCRATCH_BYTES = 64 << 20 };

static const blas_case *call_of(const staged_call *self) {
    return &self->call;
}

static bool is_on_host(const staged_call *self) {
    return !binding_can(self->via->about, CAN_QUEUES);
}

static bool is_shortened(const blas_case *call, case_part part, size_t operand) {
    return call->breakage == BREAK_SHORT && call->broken->part == part &&
           call->broken->operand == operand;
}

static buffer_image image_of(const staged_call *self, size_t position) {
    const blas_case *call = call_of(self);
    const problem_operand *operand = &self->problem->operands[position];
    /* An array has no size of its own, so only a guard page shows where it ends. */
    bool bare =
        call->buffers == BUFFERS_BARE || (call->buffers == BUFFERS_TIGHT && is_on_host(self));
    size_t margin = bare && !call->breakage ? operand->guard_size : 0;
    buffer_image image = {
        .bytes = operand->image,
        .size = operand->image_size,
        .uploaded = {margin, operand->image_size - 2 * margin},
        .passed = {operand->guard_size, sharing_length(call, position) * operand->element_size},
        .name = call->function->operands[position]->name,
        .guards_start =
            call->buffers == BUFFERS_TIGHT && binding_can(self->via->about, CAN_ANY_BLAS)};
    if (is_shortened(call, PART_BUFFER, position))
        image.passed.size -= operand->element_size;
    else if (call->buffers == BUFFERS_GUARDED)
        image.passed.size += operand->guard_size;
    return image;
}

static bool upload_operands(staged_call *self, const device_queue *where, bool together,
                            outcome *result) {
    buffer_image images[MAX_OPERANDS];
    for (size_t i = 0; i < self->problem->operand_count; i++) {
        const problem_operand *operand = &self->problem->operands[i];
        buffer_image image = image_of(self, i);
        if (image.passed.size == 0 && !is_on_host(self)) {
            outcome_skip(result, "OpenCL has no empty buffers");
            return false;
        }
        if (operand->owner != i) {
            self->buffer_of[i] = self->buffer_of[operand->owner];
        } else if (is_on_host(self) && operand->stretches) {
            outcome_skip(result, "its operands lie too far apart for arrays on the host");
            return false;
        } else if (operand->stretches) {
            size_t component_size =
                MIN(operand->element_size, self->problem->precision->component_size);
            self->far[i] =
                far_buffer_new(where, operand, component_size, image.passed.size, result);
            if (!self->far[i])
                return false;
        } else {
            size_t slot = self->buffer_of[i] = self->buffer_count++;
            images[slot] = image;
            if (is_on_host(self)
                    ? !buffer_keep_on_host(&self->buffers[slot], image, result)
                    : !together && !buffer_upload(&self->buffers[slot], where, image, result))
                return false;
        }
    }
    self->operand_buffers = self->buffer_count;
    return !together ||
           buffers_upload_together(self->buffers, where, images, self->buffer_count, result);
}

static void lay_out(staged_call *self, const function *called, call_value *values,
                    outcome *result) {
    argument_source source = {.via = self->via,
                              .call = &self->call,
                              .queue = &self->queue,
                              .event = &self->event,
                              .allocations = self->allocations};
    size_t operands = self->problem->operand_count;
    for (size_t i = 0; i < operands; i++) {
        const device_buffer *own = &self->buffers[self->buffer_of[i]];
        source.buffers[i] = self->far[i] ? far_buffer_passed(self->far[i])
                            : own->array ? (void *)own->array
                                         : own->passed;
        if (own->array)
            source.lengths[i] = own->image.passed.size / self->problem->operands[i].element_size;
    }
    source.buffers[operands] = self->buffers[self->operand_buffers].passed;
    arguments_lay_out(&source, called, values, result);
}

static bool query_size(staged_call *self, const binding_caller *via, size_t *size,
                       outcome *result) {
    const function *query = call_of(self)->function->size_query;
    call_value values[MAX_ARGUMENTS];
    lay_out(self, query, values, result);
    *size = 0;
    values[query->argument_count - 1] = (call_value){.pointer = size, .count = 1};
    call_result answer = via->call(query, values, NULL);
    g_autofree char *exception = answer.exception;
    return status_expect(&answer, CLBlastSuccess, query->symbol, result);
}

static const void *poison_for(const staged_call *self, const device_queue *where, size_t size) {
    size_t component_size = self->problem->precision->component_size;
    const void *kept =
        where->arena ? arena_poison(where->arena, component_size, size, self->buffer_count) : NULL;
    if (kept)
        return kept;
    char *bytes = g_malloc(size + component_size);
    g_ptr_array_add(self->allocations, bytes);
    element_poison(component_size, bytes, size / component_size + 1, (uint32_t)self->buffer_count);
    return bytes;
}

/* Adds a buffer of signalling NaNs between guards, and passes `size` less `cut` bytes of it. The
   guards of a bare one stay on the host. */
static bool upload_blank(staged_call *self, const device_queue *where, size_t size, size_t cut,
                         bool bare, outcome *result) {
    size_t guard = MAX(TEMPORARY_GUARD_BYTES, buffer_alignment(where->device)),
           total = size + 2 * guard;
    const void *bytes = self->problem->operands[0].image ? poison_for(self, where, total) : NULL;
    size_t margin = bare ? guard : 0;
    buffer_image image = {.bytes = bytes,
                          .size = total,
                          .uploaded = {margin, total - 2 * margin},
                          .passed = {guard, size - cut},
                          .name = self->argument_buffers ? "scratch" : "temp_buffer"};
    return buffer_upload(&self->buffers[self->buffer_count++], where, image, result);
}

/* Asks the library for the size, and gives it exactly that between guard regions. A binding that
   gets the size wrong is a finding, and its routine is still tested with the right one. */
static bool upload_temporary(staged_call *self, const device_queue *where, outcome *result) {
    const function *query = call_of(self)->function->size_query;
    const precision *type = query->precision;
    size_t size = 0, by_binding = 0;
    bool shortened = is_shortened(call_of(self), PART_TEMPORARY, 0);
    self->queue = where->queue;
    if (!opencl_supports(where->device, type))
        return true;
    if (!query_size(self, self->via->reference, &size, result))
        return false;
    if (self->via != self->via->reference && query_size(self, self->via, &by_binding, result) &&
        by_binding != size)
        outcome_fail(result, FAILURE_MISMATCH, "temp_buffer_size",
                     "%s gives %zu through the binding, and %zu directly", query->symbol,
                     by_binding, size);
    if (shortened && size == 0) {
        outcome_skip(result, "this call needs no temporary buffer");
        return false;
    }
    if (size == 0)
        return true;
    if (size > opencl_device_number(where->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) {
        outcome_fail(result, FAILURE_VALUE, "temp_buffer_size",
                     "%s asks for %zu bytes, more than the device has", query->symbol, size);
        return false;
    }
    bool bare = call_of(self)->buffers == BUFFERS_BARE && !call_of(self)->breakage;
    return upload_blank(self, where, size, shortened ? type->component_size * type->components : 0,
                        bare, result);
}

typedef problem *problem_maker(const blas_case *call, arithmetic device, size_t alignment);

static staged_call *prepare(const binding_caller *via, const device_queue *where,
                            const blas_case *call, problem_maker *pose, bool together,
                            outcome *result) {
    const function *called = call->function;
    g_autoptr(staged_call) self = g_new0(staged_call, 1);
    self->via = via;
    self->call = *call;
    self->device = where->device;
    blas_case solved = case_without_empty(call);
    self->allocations = g_ptr_array_new_with_free_func(g_free);
    gint64 start = g_get_monotonic_time();
    const residence *home = residence_of(where->device);
    self->problem = pose(&solved, home->arithmetic(where->device, called->precision),
                         home->alignment(where->device));
    result->oracle_microseconds += g_get_monotonic_time() - start;
    if (!upload_operands(self, where, together, result) ||
        (called->size_query && !upload_temporary(self, where, result)))
        return NULL;
    self->argument_buffers = self->buffer_count;
    lay_out(self, called, self->values, result);
    if (call->breakage)
        status_break_argument(call, &self->values[call->broken - called->arguments]);
    self->meddling.withhold_kernels = status_call_is_hazardous(call);
    return g_steal_pointer(&self);
}

staged_call *staged_call_new(const binding_caller *via, const device_queue *where,
                             const blas_case *call, outcome *result) {
    return prepare(via, where, call, residence_of(where->device)->pose, false, result);
}

staged_call *staged_call_new_in_one_buffer(const binding_caller *via, const device_queue *where,
                                           const blas_case *call, outcome *result) {
    return prepare(via, where, call, problem_new, true, result);
}

staged_call *staged_call_new_unsolved(const binding_caller *via, const device_queue *where,
                                      const blas_case *call, outcome *result) {
    return prepare(via, where, call, problem_new_unsolved, false, result);
}

staged_call *staged_call_new_blank(const binding_caller *via, const device_queue *where,
                                   const blas_case *call, outcome *result) {
    return prepare(via, where, call, problem_new_blank, false, result);
}

static cl_mem supply_scratch(void *pointer, cl_context owner, size_t size) {
    staged_call *self = pointer;
    if (owner != self->scratch_queue->context || size == 0 || size > LARGEST_SCRATCH_BYTES ||
        self->buffer_count == G_N_ELEMENTS(self->buffers))
        return NULL;
    /* If the device is out of memory, the library's own request will say so. */
    g_autoptr(outcome) ignored = outcome_new();
    bool bare = call_of(self)->buffers == BUFFERS_BARE;
    if (upload_blank(self, self->scratch_queue, size, 0, bare, ignored) &&
        buffers_send(&self->buffers[self->buffer_count - 1], 1, self->scratch_queue->queue) ==
            CL_SUCCESS) {
        /* The library is about to use the buffer on a queue of its own. */
        if (is_on_host(self))
            clFinish(self->scratch_queue->queue);
        return self->buffers[self->buffer_count - 1].passed;
    }
    buffer_release(&self->buffers[--self->buffer_count]);
    return NULL;
}

void staged_call_supply_scratch(staged_call *self, const device_queue *where) {
    self->scratch_queue = where;
    self->meddling.supply_buffer = supply_scratch;
    self->meddling.context = self;
    self->meddling.lent_context = is_on_host(self) ? where->context : NULL;
    self->meddling.lent_device = where->device;
}

void staged_call_free(staged_call *self) {
    for (size_t i = 0; i < self->buffer_count; i++)
        buffer_release(&self->buffers[i]);
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        g_clear_pointer(&self->far[i], far_buffer_free);
    g_ptr_array_unref(self->allocations);
    interposer_clear(&self->trace);
    g_free(self->returned.exception);
    problem_free(self->problem);
    g_free(self);
}

/* The problem has every vector forwards. A reversed one lies backwards during the call. */
static void turn_reversed_vectors(const staged_call *self) {
    for (size_t i = 0; i < self->problem->operand_count; i++) {
        if (!(self->call.reversed & 1U << i))
            continue;
        const problem_operand *vector = &self->problem->operands[i];
        size_t size = vector->element_size, step = vector->storage.step * size;
        unsigned char *low =
                          self->buffers[self->buffer_of[i]].array + vector->storage.offset * size,
                      *high = low + (vector->storage.rows - 1) * step, spare[sizeof(cl_double2)];
        for (; low < high; low += step, high -= step) {
            memcpy(spare, low, size);
            memcpy(low, high, size);
            memcpy(high, spare, size);
        }
    }
}

void staged_call_make(staged_call *self, cl_command_queue queue) {
    if (!self->sent)
        self->send_status = buffers_send(self->buffers, self->argument_buffers, queue);
    self->sent = true;
    interposer_clear(&self->trace);
    g_free(self->returned.exception);
    self->trace = (opencl_trace){.queue = queue, .meddling = &self->meddling};
    self->queue = queue;
    self->event = NULL;
    library_use_threads(self->call.threads);
    turn_reversed_vectors(self);
    interposer_begin(&self->trace);
    self->returned = self->via->call(call_of(self)->function, self->values, call_of(self));
    interposer_end();
    turn_reversed_vectors(self);
}

/* Programs are cached, and so may be a context that the binding made. Where a binding makes an
   event unasked, what becomes of that is left to the cases that are about events. */
static bool may_keep(const staged_call *self, object_kind kind) {
    return kind == OBJECT_PROGRAM || (kind == OBJECT_CONTEXT && is_on_host(self)) ||
           (kind == OBJECT_EVENT && self->via->about->always_returns_event &&
            self->call.event == EVENT_NULL);
}

/* A call hands over its event. All else must balance. */
static void judge_references(const staged_call *self, outcome *result) {
    for (object_kind kind = 0; kind < OBJECT_KINDS; kind++) {
        int kept = self->trace.counts.references[kind] - (kind == OBJECT_EVENT && self->event);
        if (kept != 0 && !may_keep(self, kind))
            outcome_fail(result, FAILURE_LEAK, object_words[kind],
                         kept > 0 ? "the call leaks %d reference(s) to an OpenCL %s"
                                  : "the call releases %d reference(s) too many to an OpenCL %s",
                         ABS(kept), object_words[kind]);
    }
}

void staged_call_note_kernels(const staged_call *self, outcome *result) {
    g_free(result->kernels);
    g_free(result->parameters);
    result->kernels = g_strdup(self->trace.kernels->str);
    result->parameters = g_strdup(self->trace.parameters->str);
    if (self->trace.built->len)
        comma_list_add(&result->built, self->trace.built->str);
}

bool staged_call_judge_status(const staged_call *self, outcome *result) {
    result->calls++;
    opencl_check(self->send_status, "clEnqueueWriteBuffer", result);
    staged_call_note_kernels(self, result);
    if (self->trace.context_device && self->trace.context_device != self->device)
        outcome_fail(result, FAILURE_MISMATCH, "device",
                     "the call made a context for another device than the one that was chosen");
    if (self->trace.strayed && !is_on_host(self))
        outcome_fail(result, FAILURE_EVENT, "queue",
                     "the call put work on another queue than the one it was given");
    judge_references(self, result);
    return status_judge(call_of(self), self->via, &self->returned, result);
}

static bool guards_changed(const buffer_image *before, const unsigned char *after) {
    size_t guard = before->passed.origin, end = before->size - guard;
    return memcmp(before->bytes, after, guard) != 0 ||
           memcmp((const char *)before->bytes + end, after + end, guard) != 0;
}

static void judge_blanks(const staged_call *self, unsigned char *const *images, outcome *result) {
    for (size_t i = self->operand_buffers; i < self->buffer_count; i++) {
        const buffer_image *before = &self->buffers[i].image;
        if (!guards_changed(before, images[i]))
            continue;
        size_t size = before->size - 2 * before->passed.origin;
        if (i < self->argument_buffers)
            outcome_fail(result, FAILURE_OVERWRITE, "temp_buffer",
                         "the call wrote outside the %zu bytes of temp_buffer that it asked for",
                         size);
        else
            outcome_fail(
                result, FAILURE_OVERWRITE, "scratch",
                "the call wrote outside a buffer of %zu bytes that it allocated for itself", size);
    }
}

struct fetched_images {
    unsigned char *of_buffer[MOST_BUFFERS], *of_operand[MAX_OPERANDS];
    GPtrArray *allocations;
    bool computed;
    guint first_finding; /* of those about the buffers */
};

void fetched_images_free(fetched_images *self) {
    g_ptr_array_unref(self->allocations);
    g_free(self);
}

fetched_images *staged_call_fetch(const staged_call *self, cl_command_queue queue, bool computed,
                                  outcome *result) {
    g_autoptr(fetched_images) made =
        NEW(fetched_images, .allocations = g_ptr_array_new_with_free_func(g_free),
            .computed = computed && !case_does_nothing(&self->call),
            .first_finding = result->findings->len);
    if (!buffers_download(self->buffers, self->buffer_count, queue, made->of_buffer,
                          made->allocations, result))
        return NULL;
    for (size_t i = 0; i < self->problem->operand_count; i++) {
        made->of_operand[i] = self->far[i] ? far_buffer_download(self->far[i], queue, result)
                                           : made->of_buffer[self->buffer_of[i]];
        if (!made->of_operand[i])
            return NULL;
        if (self->far[i])
            g_ptr_array_add(made->allocations, made->of_operand[i]);
    }
    return g_steal_pointer(&made);
}

void staged_call_judge_fetched(const staged_call *self, fetched_images *fetched, outcome *result) {
    gint64 start = g_get_monotonic_time();
    judge_blanks(self, fetched->of_buffer, result);
    problem_settle(self->problem, fetched->of_operand);
    weighing_judge(self->problem, fetched->of_operand, fetched->computed, fetched->first_finding,
                   result);
    result->oracle_microseconds += g_get_monotonic_time() - start;
}

void staged_call_judge_buffers(const staged_call *self, cl_command_queue queue, bool computed,
                               outcome *result) {
    g_autoptr(fetched_images) fetched = staged_call_fetch(self, queue, computed, result);
    if (fetched)
        staged_call_judge_fetched(self, fetched, result);
}
