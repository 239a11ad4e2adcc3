#include "timed_call.h"

#include "allowance.h"
#include "ceiling.h"
#include "clock.h"
#include "compaction.h"
#include "execute.h"
#include "host_speed.h"
#include "override.h"
#include "status_check.h"
#include "work.h"

#include "element.h"
#include "residence.h"
#include <math.h>
#include <stdlib.h>

/* A sample is of a few calls, or of fewer if they are long. */
enum { LEAST_CALLS = 4, MOST_CALLS = 64 };
/* On a CPU, a sample of few calls must outlast the time slice of a process that gets in the way. */
#define CPU_SAMPLE_SECONDS 0.012
#define GPU_SAMPLE_SECONDS 0.0025
#define LONG_SAMPLE_SECONDS 0.04

struct timed_call {
    const device_queue *where;
    staged_call *staged;
    /* For each of its buffers that holds an output, the first contents. */
    cl_mem originals[MAX_OPERANDS];
};

static bool is_on_host(const device_queue *where) {
    return residence_of(where->device)->computes_on_host(where->device);
}

void timed_call_free(timed_call *self) {
    if (self->where->queue)
        clFinish(self->where->queue);
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        if (self->originals[i])
            clReleaseMemObject(self->originals[i]);
    g_clear_pointer(&self->staged, staged_call_free);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(timed_call, timed_call_free)

static bool keep_originals(timed_call *self, outcome *result) {
    const staged_call *staged = self->staged;
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < staged->problem->operand_count && status == CL_SUCCESS; i++) {
        size_t slot = staged->buffer_of[i];
        const buffer_image *image = &staged->buffers[slot].image;
        if (staged->problem->operands[i].storage.parameter->role & OUT && !self->originals[slot] &&
            image->bytes && !staged->buffers[slot].array)
            self->originals[slot] = clCreateBuffer(
                self->where->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, image->uploaded.size,
                (char *)image->bytes + image->uploaded.origin, &status);
    }
    return opencl_check(status, "clCreateBuffer", result);
}

/* Fills the buffers of a blank call whose operands have that role, with a few numbers near 1. */
static cl_int fill_blanks(const timed_call *self, operand_role role) {
    enum { LONGEST_PATTERN = 128 };
    const problem *task = self->staged->problem;
    unsigned char pattern[LONGEST_PATTERN];
    for (size_t i = 0; i < sizeof pattern / task->precision->component_size; i++)
        element_store(task->precision, pattern, i, cos(7.3 * (double)i) + (i % 3 ? 1.5 : -1.5));
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < task->operand_count && status == CL_SUCCESS; i++) {
        const device_buffer *buffer = &self->staged->buffers[self->staged->buffer_of[i]];
        if (buffer->image.bytes || !(task->operands[i].storage.parameter->role & role))
            continue;
        size_t size = buffer->image.passed.size, step = MIN(size & -size, sizeof pattern);
        status = clEnqueueFillBuffer(self->where->queue, buffer->passed, pattern, step, 0, size, 0,
                                     NULL, NULL);
    }
    return status;
}

static void restore_arrays(const staged_call *staged) {
    for (size_t i = 0; i < staged->problem->operand_count; i++) {
        const device_buffer *buffer = &staged->buffers[staged->buffer_of[i]];
        if (buffer->array && staged->call.function->operands[i]->role & OUT)
            memcpy(buffer->array, (const char *)buffer->image.bytes + buffer->image.passed.origin,
                   buffer->image.passed.size);
    }
}

static bool restore(const timed_call *self, outcome *result) {
    restore_arrays(self->staged);
    cl_int status = fill_blanks(self, OUT);
    for (size_t i = 0; i < MAX_OPERANDS && status == CL_SUCCESS; i++) {
        const device_buffer *buffer = &self->staged->buffers[i];
        if (self->originals[i])
            status =
                clEnqueueCopyBuffer(self->where->queue, self->originals[i], buffer->whole, 0,
                                    buffer->origin, buffer->image.uploaded.size, 0, NULL, NULL);
    }
    return opencl_check(status, "clEnqueueCopyBuffer", result) &&
           queue_finish(self->where->queue, result);
}

static bool call_traced(const timed_call *self, outcome *result) {
    staged_call_make(self->staged, self->where->queue);
    bool finished = queue_finish(self->where->queue, result),
         computed = staged_call_judge_status(self->staged, result);
    if (result->unimplemented)
        outcome_skip(result, "the library does not implement the routine");
    return finished && computed && result->findings->len == 0;
}

static bool can_be_timed(const blas_case *call) {
    blas_case compact = compaction_of(call);
    return !call->breakage && !call->event &&
           storage_total_elements(&compact) == storage_total_elements(call);
}

/* The reference for a GPU's sizes is long work, which the two libraries' workers do at the same
   time. On a CPU device, OpenBLAS's idle threads would get in the way of the kernels. */
static staged_call *stage_to_judge(const binding_caller *via, const device_queue *where,
                                   const blas_case *call, outcome *result) {
    if (!is_on_host(where))
        host_speed_use_threads((int)MAX(allowance_processors() / 2, 1));
    staged_call *staged = staged_call_new(via, where, call, result);
    host_speed_use_threads(1);
    return staged;
}

/* Making and sending a GPU's operands takes far longer than timing them. Other kinds of data may
   bear on the time, and a CPU's memory should lie as in the first round. */
static staged_call *stage_again(const binding_caller *via, const device_queue *where,
                                const blas_case *call, outcome *result) {
    bool blank = call->data == DATA_EXACT && !is_on_host(where);
    return (blank ? staged_call_new_blank : staged_call_new_unsolved)(via, where, call, result);
}

timed_call *timed_call_new(const binding_caller *via, const device_queue *where,
                           const blas_case *call, bool to_judge, outcome *result) {
    if (!can_be_timed(call))
        outcome_skip(result, "a case with break, with event, or with gaps of millions of elements "
                             "cannot be timed");
    if (result->skipped || !execute_prepare(via, where, call, result))
        return NULL;
    g_autoptr(timed_call) self = g_new(timed_call, 1);
    *self =
        (timed_call){.where = where,
                     .staged = (to_judge ? stage_to_judge : stage_again)(via, where, call, result)};
    if (!self->staged || !keep_originals(self, result) ||
        !opencl_check(fill_blanks(self, IN), "clEnqueueFillBuffer", result) ||
        !restore(self, result))
        return NULL;
    double start = clock_seconds();
    if (!call_traced(self, result))
        return NULL;
    double first = clock_seconds() - start;
    if (call->tuning || call->define)
        override_verify(call, result);
    if (!restore(self, result) || !call_traced(self, result))
        return NULL;
    const opencl_trace *trace = &self->staged->trace;
    result->measured =
        json_pack("{sf si si si si}", "first_seconds", first, "launches", trace->launches,
                  "allocations", trace->allocations, "builds",
                  trace->counts.source_builds + trace->counts.binary_builds, "waits", trace->waits);
    return g_steal_pointer(&self);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The slowest quarter is where another process got in the way. A minimum or a median would also
   hide a library that is slow in every other call. */
static double typical(double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, ascending);
    size_t kept = count - count / 4;
    double sum = 0;
    for (size_t i = 0; i < kept; i++)
        sum += seconds[i];
    return sum / (double)kept;
}

void timed_call_sample(timed_call *self, outcome *result) {
    staged_call *staged = self->staged;
    double usual_seconds = is_on_host(self->where) ? CPU_SAMPLE_SECONDS : GPU_SAMPLE_SECONDS;
    double whole[MOST_CALLS], on_host[MOST_CALLS], begun = clock_seconds();
    size_t count = 0;
    do {
        if (!restore(self, result))
            return;
        double start = clock_seconds();
        call_result returned =
            staged->via->call(staged->call.function, staged->values, &staged->call);
        on_host[count] = clock_seconds() - start;
        bool finished = queue_finish(self->where->queue, result);
        whole[count++] = clock_seconds() - start;
        if (!status_expect(&returned, 0, "a repeat of the call", result) || !finished)
            return;
    } while (count < MOST_CALLS &&
             clock_seconds() - begun < (count < LEAST_CALLS ? LONG_SAMPLE_SECONDS : usual_seconds));
    result->measured = json_pack("{sf sf}", "seconds", typical(whole, count), "host_seconds",
                                 typical(on_host, count));
}

void timed_call_judge(timed_call *self, outcome *result) {
    execute_finish(self->staged, self->where, result);
}

void timed_call_yardsticks(timed_call *self, outcome *result) {
    const function *called = self->staged->call.function;
    double ceiling = !self->where->device         ? 0
                     : work_is_arithmetic(called) ? ceiling_flops(self->where, called->precision)
                                                  : ceiling_bytes(self->where);
    result->measured =
        json_pack("{sf sf}", "ceiling", ceiling, "openblas_seconds",
                  host_speed_seconds(self->staged->problem, (int)allowance_processors()));
}
