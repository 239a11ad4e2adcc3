/* The agent's side of a check: asking for a plan, capturing the call, and waiting for its verdict.
   If `watch` is gone, each step fails and the call goes on unchecked. */
#include "agent.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    live_call *call;
    cl_command_queue queue;
    agent_message message;
} check;

static bool give_up(const check *self, unchecked_reason reason) {
    self->call->slot->unchecked[reason]++;
    return false;
}

static int open_capture(const capture_plan *plan) {
    char path[AGENT_PATH + 32];
    snprintf(path, sizeof path, "%s/capture-%" PRIu64, agent_table->folder, plan->number);
    return open(path, O_RDWR | O_CLOEXEC);
}

static bool read_buffers(const check *self, int file, bool after_call) {
    const live_call *call = self->call;
    void *bytes = mmap(NULL, call->plan.file_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED)
        return give_up(self, UNCHECKED_NO_ROOM);
    read_result read = reading_operands(call->called, &call->call, &call->plan, bytes, after_call);
    if (read == READ_PENDING)
        return give_up(self, UNCHECKED_HELD);
    munmap(bytes, call->plan.file_size);
    return read == READ_DONE || give_up(self, UNCHECKED_UNREADABLE);
}

static bool is_undisturbed(const check *self) {
    const running_call *running = self->call->running;
    return (running && !running->disturbed) || give_up(self, UNCHECKED_SHARED);
}

static bool read_operands(const check *self, bool after_call) {
    if (!is_undisturbed(self))
        return false;
    int file = open_capture(&self->call->plan);
    if (file < 0)
        return give_up(self, UNCHECKED_NO_ROOM);
    bool done = self->call->call.on_host
                    ? arrays_capture(self->call, &self->message, file, after_call) ||
                          give_up(self, UNCHECKED_UNREADABLE)
                    : read_buffers(self, file, after_call);
    close(file);
    return done && is_undisturbed(self);
}

static bool drain(const check *self, bool after_call) {
    return !self->queue || reading_drain(self->queue, after_call) || give_up(self, UNCHECKED_HELD);
}

/* The arguments are examined even if the call cannot be captured. `watch` counts what it declines.
 */
static bool begin(check *self) {
    live_call *call = self->call;
    if (!agent_opencl())
        return give_up(self, UNCHECKED_UNREADABLE);
    self->message = telling_about(MESSAGE_BEFORE, call);
    call->plan = telling_send(&self->message);
    if (!call->plan.number)
        return false;
    if (self->queue && !agent_table->check_out_of_order && !reading_is_in_order(self->queue))
        return give_up(self, UNCHECKED_OUT_OF_ORDER);
    double start = agent_seconds();
    if (!drain(self, false))
        return false;
    call->waited_seconds = agent_seconds() - start;
    if (!read_operands(self, false))
        return false;
    call->running->capture = call->plan.number;
    return true;
}

static bool finish(check *self, intptr_t returned) {
    live_call *call = self->call;
    double start = agent_seconds();
    if (!drain(self, true))
        return false;
    call->own_seconds += agent_seconds() - start;
    self->message.seconds = call->first_launch ? 0 : call->own_seconds - call->build_seconds;
    if (call->call.on_host) {
        arrays_keep_result(call, returned);
        self->message.device = call->device;
    }
    return read_operands(self, true);
}

static void hand_over(const live_call *call, agent_message *message) {
    message->type = MESSAGE_AFTER;
    message->capture = call->plan.number;
    if (call->plan.number)
        telling_send(message);
}

intptr_t checking_call(live_call *call) {
    check self = {.call = call, .queue = reading_queue(call->called, &call->call)};
    bool capturing = begin(&self);
    intptr_t returned = calls_forward(call);
    call->own_seconds = call->host_seconds;
    self.message.captured =
        capturing && calls_status(call, returned) == CL_SUCCESS && finish(&self, returned);
    running_end(call);
    hand_over(call, &self.message);
    return returned;
}

void checking_abandon(const live_call *call) {
    hand_over(call, &(agent_message){.call = call->call});
}
