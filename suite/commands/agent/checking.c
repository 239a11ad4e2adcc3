/* The agent's side of a check: asking for a plan, capturing the call, and waiting for its verdict.
   If `watch` is gone, each step fails and the call goes on unchecked. */
#include "agent.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static bool transfer(int socket, void *bytes, size_t size, bool sending) {
    for (size_t done = 0; done < size;) {
        ssize_t count = sending ? send(socket, (char *)bytes + done, size - done, MSG_NOSIGNAL)
                                : recv(socket, (char *)bytes + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static size_t list_size(const watched_function *called, const seen_call *call, size_t position) {
    uint64_t items = call->values[called->batch_argument];
    size_t item = called->kinds[position] == PASSED_OFFSETS ? sizeof(size_t)
                  : called->kinds[position] == PASSED_SCALARS
                      ? (size_t)called->part_size * called->parts[position]
                      : 0;
    return call->values[position] && items <= AGENT_LONGEST_BATCH ? item * items : 0;
}

/* `text` takes the place of the call's lists, unless it is NULL. */
static capture_plan exchange(agent_message *message, char *text) {
    const watched_function *called = &agent_table->functions[message->call.function];
    message->extra = text ? strlen(text) + 1 : 0;
    for (size_t i = 0; !text && i < called->argument_count; i++)
        message->extra += list_size(called, &message->call, i);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path + 1, agent_table->socket_name, sizeof agent_table->socket_name);
    int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), failed = 0;
    do
        failed = connect(line, (struct sockaddr *)&address, sizeof address);
    while (failed && errno == EINTR);
    bool sent = !failed && transfer(line, message, sizeof *message, true) &&
                (!text || transfer(line, text, message->extra, true));
    for (size_t i = 0; sent && !text && i < called->argument_count; i++)
        sent = transfer(line, agent_pointer(message->call.values[i]),
                        list_size(called, &message->call, i), true);
    capture_plan plan = {0};
    if (!sent || !transfer(line, &plan, sizeof plan, false))
        plan.number = 0;
    close(line);
    return plan;
}

static agent_message message_about(message_type type, const seen_call *call,
                                   const shape_slot *slot) {
    agent_message message = {
        .type = type, .slot = (uint32_t)(slot - agent_table->slots), .call = *call};
    reading_describe(&agent_table->functions[call->function], &message);
    return message;
}

static unsigned char *map_capture(const capture_plan *plan) {
    char path[AGENT_PATH + 32];
    snprintf(path, sizeof path, "%s/capture-%" PRIu64, agent_table->folder, plan->number);
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return NULL;
    void *bytes = mmap(NULL, plan->file_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return bytes == MAP_FAILED ? NULL : bytes;
}

typedef struct {
    const watched_function *called;
    shape_slot *slot;
    cl_command_queue queue;
    agent_message message;
    capture_plan plan;
    unsigned char *file;
    uint64_t writes;
    read_result read;
} check;

static bool give_up(const check *self, unchecked_reason reason) {
    self->slot->unchecked[reason]++;
    return false;
}

static bool read_operands(check *self, bool after_call) {
    self->read =
        reading_operands(self->called, &self->message.call, &self->plan, self->file, after_call);
    return self->read == READ_DONE ||
           give_up(self, self->read == READ_PENDING ? UNCHECKED_HELD : UNCHECKED_UNREADABLE);
}

/* The arguments are examined even if the call cannot be captured. `watch` counts what it declines.
 */
static bool begin(check *self, double *waited) {
    self->plan = exchange(&self->message, NULL);
    if (!self->plan.number)
        return false;
    if (!agent_table->check_out_of_order && !reading_is_in_order(self->queue))
        return give_up(self, UNCHECKED_OUT_OF_ORDER);
    double start = agent_seconds();
    if (!reading_drain(self->queue, false))
        return give_up(self, UNCHECKED_HELD);
    *waited = agent_seconds() - start;
    uint64_t busy = 0;
    self->writes = calls_writes(&self->message.call, &busy);
    if (busy)
        return give_up(self, UNCHECKED_SHARED);
    self->file = map_capture(&self->plan);
    return self->file ? read_operands(self, false) : give_up(self, UNCHECKED_NO_ROOM);
}

static bool finish(check *self, double start) {
    if (!reading_drain(self->queue, true))
        return give_up(self, UNCHECKED_HELD);
    self->message.seconds = agent_seconds() - start;
    const seen_call *call = &self->message.call;
    return read_operands(self, true) &&
           (calls_writes(call, &(uint64_t){0}) == self->writes + calls_own_writes(call) ||
            give_up(self, UNCHECKED_SHARED));
}

intptr_t checking_call(const hook *which, const call_frame *frame, const seen_call *call,
                       shape_slot *slot, double *host_seconds, double *own_seconds) {
    const watched_function *called = &agent_table->functions[call->function];
    check self = {.called = called, .slot = slot, .queue = reading_queue(called, call)};
    if (agent_opencl())
        self.message = message_about(MESSAGE_BEFORE, call, slot);
    bool capturing =
        agent_opencl() ? begin(&self, own_seconds) : give_up(&self, UNCHECKED_UNREADABLE);
    double start = agent_seconds();
    intptr_t status = calls_forward(which, frame, call);
    *host_seconds = agent_seconds() - start;
    self.message.captured = capturing && (int)status == CL_SUCCESS && finish(&self, start);
    *own_seconds += self.message.captured ? self.message.seconds : *host_seconds;
    if (self.file && self.read != READ_PENDING)
        munmap(self.file, self.plan.file_size);
    self.message.type = MESSAGE_AFTER;
    self.message.capture = self.plan.number;
    if (self.plan.number)
        exchange(&self.message, NULL);
    return status;
}

void checking_tell_refusal(const seen_call *call, const shape_slot *slot, int status) {
    if (!agent_opencl())
        return;
    agent_message message = message_about(MESSAGE_REFUSED, call, slot);
    message.status = status;
    exchange(&message, NULL);
}

void checking_tell_override(const call_frame *frame) {
    enum { KERNEL = 1, PRECISION, COUNT, NAMES, VALUES };
    const char *const *names = agent_pointer(frame_integer(frame, NAMES));
    const size_t *values = agent_pointer(frame_integer(frame, VALUES));
    char text[1024];
    int used =
        snprintf(text, sizeof text, "%s", (char *)agent_pointer(frame_integer(frame, KERNEL)));
    for (size_t i = 0; i < frame_integer(frame, COUNT) && used < (int)sizeof text; i++)
        used += snprintf(text + used, sizeof text - (size_t)used, "%c%s=%zu", i ? ',' : ':',
                         names[i], values[i]);
    exchange(&(agent_message){.type = MESSAGE_OVERRIDE,
                              .status = (int32_t)frame_integer(frame, PRECISION)},
             text);
}
