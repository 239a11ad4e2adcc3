/* Sends messages to `watch`, and waits for its answers. */
#include "agent.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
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

capture_plan telling_send(agent_message *message) {
    return exchange(message, NULL);
}

agent_message telling_about(message_type type, const live_call *call) {
    agent_message message = {
        .type = type, .slot = (uint32_t)(call->slot - agent_table->slots), .call = call->call};
    if (call->call.on_host)
        arrays_describe(call, &message);
    else
        reading_describe(call->called, &message);
    return message;
}

void telling_refusal(const live_call *call, int status) {
    if (!agent_opencl())
        return;
    agent_message message = telling_about(MESSAGE_REFUSED, call);
    message.status = status;
    telling_send(&message);
}

/* As a case writes it: "Kernel:NAME=1,NAME=2". */
typedef struct {
    char text[1024];
    size_t count;
} override_text;

static void add_parameter(override_text *self, const char *name, size_t value) {
    size_t used = strlen(self->text);
    snprintf(self->text + used, sizeof self->text - used, "%c%s=%zu", self->count++ ? ',' : ':',
             name ? name : "", value);
}

enum { KERNEL = 1, PRECISION };

static void read_c_override(const call_frame *frame, override_text *into) {
    enum { COUNT = PRECISION + 1, NAMES, VALUES };
    const char *kernel = agent_pointer(frame_integer(frame, KERNEL)), *const *names = agent_pointer(
                                                                          frame_integer(frame,
                                                                                        NAMES));
    const size_t *values = agent_pointer(frame_integer(frame, VALUES));
    snprintf(into->text, sizeof into->text, "%s", kernel ? kernel : "");
    for (size_t i = 0; kernel && i < frame_integer(frame, COUNT); i++)
        add_parameter(into, names[i], values[i]);
}

/* A std::string, and a std::unordered_map from that to size_t, as libstdc++'s ABI fixes them. */
typedef struct {
    const char *text;
    size_t rest[3];
} cxx_string;

typedef struct cxx_node {
    const struct cxx_node *next;
    cxx_string name;
    size_t value;
} cxx_node;

typedef struct {
    const void *buckets;
    size_t bucket_count;
    const cxx_node *first;
} cxx_map;

static void read_cxx_override(const call_frame *frame, override_text *into) {
    const cxx_string *kernel = agent_pointer(frame_integer(frame, KERNEL));
    const cxx_map *parameters = agent_pointer(frame_integer(frame, PRECISION + 1));
    snprintf(into->text, sizeof into->text, "%s", kernel->text);
    for (const cxx_node *each = parameters->first; each; each = each->next)
        add_parameter(into, each->name.text, each->value);
}

void telling_override(const live_call *call, int status) {
    override_text given = {0};
    (call->which->kind == HOOK_OVERRIDE ? read_c_override : read_cxx_override)(call->frame, &given);
    exchange(&(agent_message){.type = MESSAGE_OVERRIDE,
                              .status = status,
                              .precision = (int32_t)frame_integer(call->frame, PRECISION)},
             given.text);
}
