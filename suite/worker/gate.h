/* Holds an in-order queue with a user event. Another thread lets the queue go, because some
   routines wait for the device inside the call. */
#pragma once

#include "stage.h"

typedef struct gate gate;

/* Also makes `staged` open the gate if its call is about to block. NULL with a finding on failure.
 */
gate *gate_close(const place *where, stage *staged, outcome *result);
bool gate_is_closed(gate *self);

/* Opens and frees it. */
void gate_open(gate *self);
