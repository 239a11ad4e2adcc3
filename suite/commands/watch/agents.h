/* This side of agent_protocol.h: the table, the socket and the files of captures. */
#pragma once

#include "real_call.h"

typedef struct agents agents;

agents *agents_new(bool check_all, bool check_out_of_order, GError **error);
void agents_free(agents *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(agents, agents_free)

call_table *agents_table(const agents *self);

/* This process's environment, with what gives a program its agent. */
GStrv agents_environment(const agents *self);

/* Waits a moment for one message. `handle` gets it with its extra bytes, and gives the answer. */
typedef capture_plan message_handler(const agent_message *message, const unsigned char *extra,
                                     void *context);
void agents_serve(agents *self, message_handler *handle, void *context);

/* Processes that outlive the program go on unchecked. */
void agents_stop(agents *self);

/* Makes the file for a call whose buffers are large enough. If that cannot be, the plan's number is
   0 and `reason` is set. */
capture_plan agents_plan(agents *self, const real_call *call, unchecked_reason *reason);

char *agents_capture_path(const agents *self, uint64_t number);
