/* A process that may crash, hang or flood its output, and that never outlives this one. It talks
   through the channel of channel.h. */
#pragma once

#include "channel.h"

typedef struct child child;

typedef enum { CHILD_ANSWERED, CHILD_ENDED, CHILD_TIMED_OUT, CHILD_INTERRUPTED } child_state;

/* It does not outlive the thread that starts it. */
child *child_start(char **arguments, char **environment, GError **error);

/* Kills it if it still runs. */
void child_free(child *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(child, child_free)

/* Sends a request, unless that is NULL, and waits for the answer. Each sign of life restarts the
   clock. In any other state than CHILD_ANSWERED, the process is gone. */
child_state child_ask(child *self, const json_t *request, double seconds, json_t **answer);

/* The two halves of child_ask, so that several children can work at once. */
void child_send(child *self, const json_t *request);
child_state child_await(child *self, double seconds, json_t **answer);

/* Closes the channel and waits for the process to end. */
child_state child_finish(child *self, double seconds);

/* Once it has ended: its status, which is 0 for success, and that in words, as in "died of
 * SIGSEGV". */
int child_status(const child *self);
char *child_describe_end(const child *self);

/* Whether a signal ended it that no program can raise by a fault of its own. */
bool child_was_killed(const child *self);

/* The beginning and end of what it printed since the latest request. */
const char *child_output(const child *self);

size_t child_resident_bytes(const child *self);
