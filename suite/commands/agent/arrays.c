/* Calls of the Netlib API, whose operands are the program's own arrays. Such a call is put into the
   form of the C API, with addresses for buffers. */
#include "agent.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void arrays_decode(live_call *self) {
    const watched_function *called = self->called;
    size_t integers = 0, vectors = 0, scalars = 0;
    uint64_t *last = NULL;
    /* What a returned number leaves out is NaN. */
    memset(self->held, 0xFF, sizeof self->held);
    for (size_t i = 0; i < called->argument_count; i++) {
        uint64_t *value = &self->call.values[i];
        unsigned char *scalar =
            called->kinds[i] == PASSED_SCALAR ? self->call.scalars[scalars++] : NULL;
        switch ((host_form)called->host_forms[i]) {
        case HOST_ABSENT:
            break;
        case HOST_INT:
            *value = (uint64_t)(int64_t)(int32_t)frame_integer(self->frame, integers++);
            break;
        case HOST_POINTER:
            *value = frame_integer(self->frame, integers++);
            if (scalar && *value)
                memcpy(scalar, agent_pointer(*value), (size_t)called->part_size * called->parts[i]);
            break;
        case HOST_LAST_POINTER:
            last = value;
            break;
        case HOST_REAL:
            memcpy(scalar ? scalar : self->held, frame_vector(self->frame, vectors++),
                   called->part_size);
            *value = (uintptr_t)self->held;
            break;
        case HOST_RETURNED_INT:
        case HOST_RETURNED_REAL:
            *value = (uintptr_t)self->held;
        }
    }
    if (last)
        *last = frame_integer(self->frame, integers);
}

void arrays_keep_result(live_call *self, intptr_t returned) {
    if (self->which->returns_real)
        memcpy(self->held, &returned, self->called->part_size);
    else if (memchr(self->called->host_forms, HOST_RETURNED_INT, self->called->argument_count))
        memcpy(self->held, &returned, sizeof(int));
}

/* All arrays are parts of one buffer, the address space, and none has a known end. */
void arrays_describe(const live_call *self, agent_message *message) {
    message->device = self->device;
    for (size_t i = 0, operand = 0; i < self->called->argument_count; i++)
        if (agent_is_buffer(self->called->kinds[i]))
            message->buffers[operand++] = (seen_buffer){
                .origin = self->call.values[i], .size = self->call.values[i] ? INT64_MAX : 0};
}

/* The kernel reads the bytes, so a bad address is an error and no signal. */
static bool write_at(int file, const void *bytes, uint64_t size, uint64_t position) {
    for (uint64_t done = 0; done < size;) {
        ssize_t count =
            pwrite(file, (const char *)bytes + done, size - done, (off_t)(position + done));
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (uint64_t)count : 0;
    }
    return true;
}

bool arrays_capture(const live_call *self, const agent_message *message, int file,
                    bool after_call) {
    bool done = write_at(file, message, sizeof *message, sizeof self->plan);
    for (size_t i = 0; done && i < AGENT_OPERANDS; i++)
        done = write_at(file, agent_pointer(message->buffers[i].origin), self->plan.parts[i].size,
                        after_call ? self->plan.parts[i].after : self->plan.parts[i].before);
    return done;
}

/* The library chooses the device, and that shows when it makes its queue. */
static intptr_t new_queue(const hook *which, const call_frame *frame) {
    enum { DEVICE = 1 };
    intptr_t queue = frame_forward(frame, which);
    live_call *call = agent_current();
    if (!call)
        agent_sees_commands = true;
    if (queue && call && call->call.on_host && agent_opencl()) {
        reading_device(agent_pointer(frame_integer(frame, DEVICE)), call->called->part_size,
                       &call->device);
        agent_table->host_device = call->device;
    }
    return queue;
}

const named_handler arrays_handlers[] = {
    {"clCreateCommandQueue", new_queue}, {"clCreateCommandQueueWithProperties", new_queue}, {0}};
