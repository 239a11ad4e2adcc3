/* Holds an in-order queue with a user event. Another thread lets the queue go, because some
   routines wait for the device inside the call. */
#pragma once

#include "staged_call.h"

typedef struct queue_hold queue_hold;

/* Also makes `staged` let the queue go if its call is about to block. NULL with a finding on
 * failure.
 */
queue_hold *queue_hold_begin(const device_queue *where, staged_call *staged, outcome *result);
bool queue_hold_is_active(queue_hold *self);

/* Lets the queue go, and frees the hold. */
void queue_hold_end(queue_hold *self);
