#include "interpreter.h"

#include <CL/cl.h>

static interpreter_handler *attached;
static _Thread_local json_t *received;

void interpreter_attach(interpreter_handler *handler) {
    attached = handler;
}

/* Python still holds the event now, and lets go of it before the handler returns. */
void interpreter_receive(const char *reply) {
    received = json_loads(reply, 0, NULL);
    if (channel_count(received, "event"))
        clRetainEvent(GSIZE_TO_POINTER(channel_count(received, "event")));
}

json_t *interpreter_ask(const json_t *request) {
    g_autofree char *text = json_dumps(request, JSON_COMPACT);
    if (attached)
        attached(text);
    return received ? g_steal_pointer(&received)
                    : json_pack("{ss}", "exception", "the interpreter did not answer");
}
