/* Finds two uses of one buffer that OpenCL may run in either order, of which at least one is a call
   of CLBlast. It goes by what the program enqueues, and never by timing.

   A use stays pending until the program does anything that might wait for it. Events are not
   followed one by one: any wait for an event counts for every use that an event can stand for. So
   a program that keeps the rules is never suspected. `watch` then compares the elements. */
#include "agent.h"

#include <stddef.h>
#include <string.h>

enum { MOST_PENDING = 64, FREE = 0, CHANGING = 1 };

atomic_bool agent_sees_commands;
_Atomic uint64_t agent_events_made, agent_events_set;

typedef struct {
    uint64_t queue;
    bool in_order;
    bool has_event; /* its own, or that of a later command on an in-order queue */
    uint32_t slot;  /* of a call */
    size_t count;
    uint64_t buffers[AGENT_OPERANDS];
    bool writes[AGENT_OPERANDS];
    seen_use use;
} pending_use;

/* The latest uses. What was read of one is valid if its ticket is still the same. */
static pending_use pending[MOST_PENDING];
static _Atomic uint64_t tickets[MOST_PENDING], last_ticket = CHANGING;

static void remember(pending_use *added, bool gives_event) {
    added->in_order = reading_is_in_order(agent_pointer(added->queue));
    added->has_event = added->in_order || gives_event;
    uint64_t ticket = ++last_ticket;
    size_t place = ticket % MOST_PENDING;
    if (atomic_exchange(&tickets[place], CHANGING) == CHANGING)
        return;
    pending[place] = *added;
    tickets[place] = ticket;
}

typedef bool use_filter(const pending_use *use, uint64_t handle);

static void forget(use_filter *applies, uint64_t handle) {
    for (size_t i = 0; i < MOST_PENDING; i++) {
        uint64_t ticket = tickets[i];
        if (ticket > CHANGING && applies(&pending[i], handle))
            atomic_compare_exchange_strong(&tickets[i], &ticket, FREE);
    }
}

#define FILTER(name, condition)                                                                    \
    static bool name(__attribute__((unused)) const pending_use *use,                               \
                     __attribute__((unused)) uint64_t handle) {                                    \
        return condition;                                                                          \
    }

FILTER(is_any, true)
FILTER(has_event, use->has_event)
FILTER(is_on_queue, use->queue == handle)
FILTER(is_in_order_on_queue, use->queue == handle && use->in_order)

static bool has_buffer(const pending_use *use, uint64_t handle) {
    for (size_t i = 0; i < use->count; i++)
        if (use->buffers[i] == handle)
            return true;
    return false;
}

static bool is_call(const pending_use *use) {
    return !*use->use.transfer.command;
}

static bool may_race(const pending_use *earlier, const pending_use *later) {
    if (is_in_order_on_queue(earlier, later->queue) || (!is_call(earlier) && !is_call(later)))
        return false;
    for (size_t i = 0; i < earlier->count; i++)
        for (size_t j = 0; j < later->count; j++)
            if (earlier->buffers[i] == later->buffers[j] &&
                (earlier->writes[i] || later->writes[j]))
                return true;
    return false;
}

/* A program may well give each queue its own part of a buffer, so asking has a budget. */
static void suspect(const pending_use *earlier, const pending_use *later) {
    const pending_use *call = is_call(earlier) ? earlier : later,
                      *other = call == earlier ? later : earlier;
    shape_slot *slot = &agent_table->slots[call->slot];
    double start = agent_seconds();
    if (slot->unordered || !calls_is_due(slot->suspected, start))
        return;
    slot->suspected++;
    telling_send(&(agent_message){.type = MESSAGE_UNORDERED,
                                  .slot = call->slot,
                                  .call = call->use.call,
                                  .other = other->use,
                                  .other_is_earlier = other == earlier,
                                  .on_one_queue = earlier->queue == later->queue});
    calls_pause_after(agent_seconds() - start);
}

/* Behind a user event, the host itself can put commands in order later on. */
static void compare(const pending_use *later) {
    for (size_t i = 0; i < MOST_PENDING && !agent_has_user_event(); i++) {
        uint64_t ticket = tickets[i];
        if (ticket <= CHANGING || !may_race(&pending[i], later))
            continue;
        pending_use earlier = pending[i];
        atomic_thread_fence(memory_order_acquire);
        if (tickets[i] == ticket)
            suspect(&earlier, later);
    }
}

/* False for a call on the host, and for a batch with lists, which do not outlast the call. */
static bool use_of_call(const live_call *call, pending_use *made, bool *gives_event) {
    const watched_function *called = call->called;
    *made = (pending_use){.queue = (uintptr_t)reading_queue(called, &call->call),
                          .slot = (uint32_t)(call->slot - agent_table->slots),
                          .use.call = call->call};
    for (size_t i = 0; i < called->argument_count; i++) {
        if (called->kinds[i] == PASSED_OFFSETS)
            return false;
        if (called->kinds[i] == PASSED_QUEUE)
            *gives_event = call->call.values[i + 1] != 0;
        if (agent_is_buffer(called->kinds[i])) {
            made->buffers[made->count] = call->call.values[i];
            made->writes[made->count++] = called->kinds[i] == PASSED_OUTPUT;
        }
    }
    return made->queue && agent_sees_commands && agent_opencl();
}

void ordering_before(const live_call *call) {
    pending_use made;
    if (use_of_call(call, &made, &(bool){false}))
        compare(&made);
}

void ordering_after(const live_call *call) {
    pending_use made;
    bool gives_event = false;
    if (use_of_call(call, &made, &gives_event))
        remember(&made, gives_event);
}

/* All numbers are positions of arguments, and 0 is none. With `pitches`, the origin and the size
   are those of a box. */
typedef struct {
    uint8_t buffer, origin, size;
    bool writes;
    uint8_t pitches;
} access_row;

static const struct {
    const char *name;
    uint8_t wait_count; /* the wait list and the event follow it */
    uint8_t blocking;
    access_row accesses[2];
    uint8_t map_flags;
} commands[] = {
    {"clEnqueueReadBuffer", 6, 2, {{1, 3, 4}}},
    {"clEnqueueWriteBuffer", 6, 2, {{1, 3, 4, true}}},
    {"clEnqueueReadBufferRect", 11, 2, {{1, 3, 5, false, 6}}},
    {"clEnqueueWriteBufferRect", 11, 2, {{1, 3, 5, true, 6}}},
    {"clEnqueueFillBuffer", 6, 0, {{1, 4, 5, true}}},
    {"clEnqueueCopyBuffer", 6, 0, {{1, 3, 5}, {2, 4, 5, true}}},
    {"clEnqueueCopyBufferRect", 10, 0, {{1, 3, 5, false, 6}, {2, 4, 5, true, 8}}},
    {"clEnqueueMapBuffer", 6, 2, {{1, 4, 5}}, 3},
    {"clEnqueueUnmapMemObject", 3},
    {"clEnqueueNDRangeKernel", 6},
    {"clEnqueueTask", 2},
};

static bool read_region(const access_row *row, const call_frame *frame, seen_transfer *into) {
    into->rows = into->slices = 1;
    into->origin = frame_integer(frame, row->origin);
    into->width = frame_integer(frame, row->size);
    if (!row->pitches)
        return true;
    const size_t *origin = agent_pointer(into->origin), *size = agent_pointer(into->width);
    if (!origin || !size)
        return false;
    uint64_t row_pitch = frame_integer(frame, row->pitches),
             slice_pitch = frame_integer(frame, row->pitches + 1U);
    into->width = size[0];
    into->rows = size[1];
    into->slices = size[2];
    into->row_pitch = row_pitch ? row_pitch : into->width;
    into->slice_pitch = slice_pitch ? slice_pitch : into->rows * into->row_pitch;
    into->origin = origin[0] + origin[1] * into->row_pitch + origin[2] * into->slice_pitch;
    return true;
}

/* Returns how many it has stored. CLBlast's own commands are part of its call. */
static size_t uses_of_command(size_t command, const call_frame *frame, pending_use *made) {
    size_t count = 0, map_flags = commands[command].map_flags;
    for (const access_row *row = commands[command].accesses;
         row < commands[command].accesses + 2 && row->buffer && !agent_current() && agent_opencl();
         row++) {
        seen_transfer transfer = {
            .buffer = frame_integer(frame, row->buffer),
            .writes = row->writes || (map_flags && frame_integer(frame, map_flags) != CL_MAP_READ)};
        strncpy(transfer.command, commands[command].name, sizeof transfer.command - 1);
        if (read_region(row, frame, &transfer))
            made[count++] = (pending_use){.queue = frame_integer(frame, 0),
                                          .count = 1,
                                          .buffers = {transfer.buffer},
                                          .writes = {transfer.writes},
                                          .use.transfer = transfer};
    }
    return count;
}

static intptr_t enqueue(const hook *which, const call_frame *frame) {
    size_t waits = commands[which->function].wait_count,
           blocking = commands[which->function].blocking;
    if ((cl_uint)frame_integer(frame, waits))
        forget(has_event, 0);
    pending_use made[2];
    size_t count = uses_of_command(which->function, frame, made);
    for (size_t i = 0; i < count; i++)
        compare(&made[i]);
    intptr_t result = frame_forward(frame, which);
    if (blocking && (cl_bool)frame_integer(frame, blocking))
        forget(is_in_order_on_queue, frame_integer(frame, 0));
    else if (commands[which->function].map_flags ? result != 0 : (int)result == CL_SUCCESS)
        for (size_t i = 0; i < count; i++)
            remember(&made[i], frame_integer(frame, waits + 2) != 0);
    return result;
}

#define FORGETTING(name, filter)                                                                   \
    static intptr_t name(const hook *which, const call_frame *frame) {                             \
        forget(filter, frame_integer(frame, 0));                                                   \
        return frame_forward(frame, which);                                                        \
    }

FORGETTING(may_order_all, is_any)
FORGETTING(wait_for_event, has_event)
FORGETTING(finish_queue, is_on_queue)
FORGETTING(release_buffer, has_buffer)

/* Markers, barriers and rarer commands have no row. */
hook ordering_hook_of_command(const char *name) {
    for (uint32_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(name, commands[i].name) == 0)
            return (hook){.kind = HOOK_OPENCL, .handle = enqueue, .function = i};
    return (hook){.kind = HOOK_OPENCL, .handle = may_order_all};
}

static intptr_t new_user_event(const hook *which, const call_frame *frame) {
    intptr_t event = frame_forward(frame, which);
    agent_events_made += event != 0;
    return event;
}

static intptr_t set_user_event(const hook *which, const call_frame *frame) {
    intptr_t status = frame_forward(frame, which);
    agent_events_set += (int)status == CL_SUCCESS;
    return status;
}

/* A handle that is released may soon stand for another object. */
const named_handler ordering_handlers[] = {{"clWaitForEvents", wait_for_event},
                                           {"clGetEventInfo", wait_for_event},
                                           {"clGetEventProfilingInfo", wait_for_event},
                                           {"clSetEventCallback", wait_for_event},
                                           {"clFinish", finish_queue},
                                           {"clReleaseCommandQueue", finish_queue},
                                           {"clReleaseMemObject", release_buffer},
                                           {"clCreateUserEvent", new_user_event},
                                           {"clSetUserEventStatus", set_user_event},
                                           {0}};
