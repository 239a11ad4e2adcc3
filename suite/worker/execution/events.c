#include "events.h"

#include "queue_hold.h"

static cl_int state_of(cl_event event) {
    cl_int state = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state;
}

static bool is_usable(const staged_call *staged, const device_queue *where, outcome *result) {
    cl_context context = NULL;
    if (!staged->event)
        outcome_fail(result, FAILURE_EVENT, "unset", "the call succeeded and left the event null");
    else if (clGetEventInfo(staged->event, CL_EVENT_CONTEXT, sizeof(cl_context), &context, NULL) !=
                 CL_SUCCESS ||
             context != where->context)
        outcome_fail(result, FAILURE_EVENT, "invalid",
                     "the event is no valid event of the queue's context");
    return context == where->context;
}

/* Whether a result is ready in time is a race, but which command the event belongs to is not. A
   driver may reuse a released event's address, so the latest match counts. */
static void judge_position(const staged_call *staged, outcome *result) {
    const GPtrArray *commands = staged->trace.commands;
    guint position = commands->len;
    while (position > 0 && commands->pdata[position - 1] != staged->event)
        position--;
    cl_command_type type = 0;
    clGetEventInfo(staged->event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    if (commands->len && (position == 0 || type == CL_COMMAND_USER))
        outcome_fail(result, FAILURE_EVENT, "early",
                     "the event belongs to none of the call's commands, so it can complete before "
                     "the result does");
    else if (position < commands->len)
        outcome_fail(result, FAILURE_EVENT, "early",
                     "the event belongs to command %u of the call's %u, so it can complete before "
                     "the result does",
                     position, commands->len);
}

static void judge_profile(cl_event event, outcome *result) {
    cl_ulong start = 0, end = 0;
    if (clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) !=
            CL_SUCCESS ||
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL) !=
            CL_SUCCESS ||
        end < start)
        outcome_fail(result, FAILURE_EVENT, "profile",
                     "on a profiling queue, the event has no start and end time");
}

/* Returns whether the event was complete although the queue was still held. */
static bool call_held(staged_call *staged, const device_queue *own, outcome *result) {
    queue_hold *held = queue_hold_begin(own, staged, result);
    staged_call_make(staged, own->queue);
    if (!held)
        return false;
    clFlush(own->queue);
    bool complete = staged->event && state_of(staged->event) == CL_COMPLETE;
    bool closed = queue_hold_is_active(held);
    queue_hold_end(held);
    if (!closed)
        outcome_note(result, "waits for the device inside the call");
    return complete && closed;
}

static void judge_event(const staged_call *staged, const device_queue *own,
                        const device_queue *reader, outcome *result) {
    judge_position(staged, result);
    if (!opencl_check(clWaitForEvents(1, &staged->event), "clWaitForEvents", result))
        return;
    guint earlier = result->findings->len;
    staged_call_judge_buffers(staged, reader->queue, true, result);
    for (guint i = earlier; i < result->findings->len; i++) {
        finding *each = result->findings->pdata[i];
        g_autofree char *text = each->text;
        each->text =
            g_strconcat("read through a second queue after waiting on the event: ", text, NULL);
    }
    if (staged->call.event == EVENT_PROFILED)
        judge_profile(staged->event, result);
    clFinish(own->queue);
    if (clReleaseEvent(staged->event) != CL_SUCCESS)
        outcome_fail(result, FAILURE_EVENT, "invalid", "the caller cannot release the event");
}

void events_run(const binding_caller *via, const device_queue *where, const blas_case *call,
                outcome *result) {
    cl_command_queue_properties properties =
        call->event == EVENT_OUT_OF_ORDER ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
        : call->event == EVENT_PROFILED   ? CL_QUEUE_PROFILING_ENABLE
                                          : 0;
    if (properties & ~opencl_device_number(where->device, CL_DEVICE_QUEUE_PROPERTIES)) {
        outcome_skip(result, "the device has no such queues");
        return;
    }
    g_auto(device_queue) own = {0};
    if (!queue_open(&own, where->device, where->context, properties, result))
        return;
    g_autoptr(staged_call) staged = staged_call_new(via, &own, call, result);
    if (!staged)
        return;
    bool early = false;
    if (call->event == EVENT_HELD)
        early = call_held(staged, &own, result);
    else
        staged_call_make(staged, own.queue);
    if (staged_call_judge_status(staged, result) && is_usable(staged, &own, result)) {
        if (early && staged->trace.commands->len)
            outcome_fail(result, FAILURE_EVENT, "early",
                         "the event was complete while a user event still held the queue");
        judge_event(staged, &own, where, result);
    }
    clFinish(own.queue);
}
