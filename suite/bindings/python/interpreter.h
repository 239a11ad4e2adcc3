/* The line between the worker and worker.py, which run in one process. Both speak JSON, and
   worker.py describes the requests. */
#pragma once

#include "channel.h"

/* Answers a request by calling interpreter_receive in the same thread, before it returns. */
typedef void interpreter_handler(const char *request);

void interpreter_attach(interpreter_handler *handler);
void interpreter_receive(const char *reply);

/* The reply, or an object whose "exception" says what went wrong. An "event" in it has been
   retained for the caller. */
json_t *interpreter_ask(const json_t *request);
