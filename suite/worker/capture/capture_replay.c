#include "capture.h"
#include "interposer.h"
#include "override.h"
#include "status_check.h"

#include <string.h>

typedef struct {
    /* Operands that shared a buffer do so again. */
    cl_mem of[MAX_OPERANDS];
    /* For a call on the host instead: each array, and the blocks of memory that hold them. */
    unsigned char *arrays[MAX_OPERANDS], *blocks[MAX_OPERANDS];
} replay_buffers;

static void replay_buffers_clear(replay_buffers *self) {
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        if (self->of[i])
            clReleaseMemObject(self->of[i]);
        g_free(self->blocks[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(replay_buffers, replay_buffers_clear)

static bool upload(const capture *self, const device_queue *where, replay_buffers *buffers,
                   outcome *result) {
    const seen_buffer *seen = self->call.message->buffers;
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < self->call.function->operand_count && status == CL_SUCCESS; i++) {
        size_t first = 0;
        while (seen[first].whole != seen[i].whole || seen[first].origin != seen[i].origin ||
               seen[first].size != seen[i].size)
            first++;
        if (first < i)
            clRetainMemObject(buffers->of[i] = buffers->of[first]);
        else
            buffers->of[i] =
                clCreateBuffer(where->context, CL_MEM_READ_WRITE, seen[i].size, NULL, &status);
        if (status == CL_SUCCESS)
            status = clEnqueueWriteBuffer(where->queue, buffers->of[i], CL_TRUE,
                                          self->plan->parts[i].origin, self->plan->parts[i].size,
                                          capture_bytes(self, i, false), 0, NULL, NULL);
    }
    return opencl_check(status, "clCreateBuffer or clEnqueueWriteBuffer", result);
}

static bool download(const capture *self, const device_queue *where, const replay_buffers *buffers,
                     outcome *result) {
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < self->call.function->operand_count && status == CL_SUCCESS; i++)
        if (buffers->arrays[i])
            memcpy(capture_bytes(self, i, true), buffers->arrays[i], self->plan->parts[i].size);
        else
            status = clEnqueueReadBuffer(where->queue, buffers->of[i], CL_TRUE,
                                         self->plan->parts[i].origin, self->plan->parts[i].size,
                                         capture_bytes(self, i, true), 0, NULL, NULL);
    return opencl_check(status, "clEnqueueReadBuffer", result);
}

/* With the rest of its last step, which the library copies too. */
static uint64_t end_of_array(const capture *self, size_t operand) {
    return self->call.message->buffers[operand].origin + self->plan->parts[operand].size +
           real_call_storage(&self->call, operand).step *
               real_call_element_size(&self->call, operand);
}

/* Arrays that met in the program's memory do so again. */
static void place_arrays(const capture *self, replay_buffers *buffers) {
    const seen_buffer *seen = self->call.message->buffers;
    size_t count = self->call.function->operand_count;
    for (size_t first = 0; first < count; first++) {
        if (buffers->arrays[first])
            continue;
        uint64_t start = seen[first].origin, end = end_of_array(self, first);
        for (size_t i = 0; i < count * count; i++) {
            if (seen[i % count].origin < end && start < end_of_array(self, i % count)) {
                start = MIN(start, seen[i % count].origin);
                end = MAX(end, end_of_array(self, i % count));
            }
        }
        buffers->blocks[first] = g_malloc0(end - start);
        for (size_t i = first; i < count; i++)
            if (seen[i].origin >= start && seen[i].origin < end)
                buffers->arrays[i] =
                    memcpy(buffers->blocks[first] + (seen[i].origin - start),
                           capture_bytes(self, i, false), self->plan->parts[i].size);
    }
}

static call_value value_of(const capture *self, const replay_buffers *buffers,
                           cl_command_queue *queue, size_t position) {
    const real_call *call = &self->call;
    const argument *which = &call->function->arguments[position];
    if (which->part == PART_BUFFER)
        return (call_value){.pointer = call->message->call.on_host
                                           ? (void *)buffers->arrays[which->operand]
                                           : buffers->of[which->operand]};
    if (which->type == ARGUMENT_QUEUE)
        return (call_value){.pointer = queue};
    if (call->lists[position])
        return (call_value){.pointer = (void *)call->lists[position]};
    if (which->type == ARGUMENT_SCALAR)
        return (call_value){
            .pointer = g_memdup2(call->message->call.scalars[which->parameter->kind == BETA],
                                 sizeof(cl_double2))};
    /* Without an event or a temporary buffer. */
    return (call_value){
        .integer = which->part == PART_TEMPORARY ? 0 : call->message->call.values[position]};
}

static bool make_call(const capture *self, const binding_caller *via, const device_queue *where,
                      const replay_buffers *buffers, outcome *result) {
    const function *called = self->call.function;
    cl_command_queue queue = where->queue;
    call_value values[MAX_ARGUMENTS];
    for (size_t i = 0; i < called->argument_count; i++)
        values[i] = value_of(self, buffers, &queue, i);
    opencl_trace trace = {.queue = queue};
    interposer_begin(&trace);
    call_result returned = via->call(called, values, NULL);
    interposer_end();
    result->kernels = g_strdup(trace.kernels->str);
    result->parameters = g_strdup(trace.parameters->str);
    interposer_clear(&trace);
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->arguments[i].type == ARGUMENT_SCALAR)
            g_free(values[i].pointer);
    return status_expect(&returned, 0, "the call", result);
}

void capture_replay(const capture *self, const binding_caller *via, const device_queue *where,
                    const blas_case *tuned, outcome *result) {
    g_auto(replay_buffers) buffers = {0};
    if (!opencl_supports(where->device, tuned->function->precision))
        outcome_skip(result, "the device lacks the precision");
    if (result->skipped || !override_apply(via->reference, where->device, tuned, result))
        return;
    if (self->call.message->call.on_host)
        place_arrays(self, &buffers);
    else if (!upload(self, where, &buffers, result))
        return;
    if (make_call(self, via, where, &buffers, result) && download(self, where, &buffers, result))
        capture_judge(self, false, result);
}
