/* One call, made again and again for `bench`. Its outputs are restored before each, so that every
   call computes the same, and the last can be judged. */
#pragma once

#include "staged_call.h"

typedef struct timed_call timed_call;

/* Makes the call twice. It measures the "first_seconds", and counts the "launches", "allocations",
   "builds" and "waits" of the second. NULL, with a finding or a reason to skip, if it cannot be
   timed. Only one that is `to_judge` can be judged, or measured against its yardsticks. */
timed_call *timed_call_new(const binding_caller *via, const device_queue *where,
                           const blas_case *call, bool to_judge, outcome *result);
void timed_call_free(timed_call *self);

/* Calls for some milliseconds. It measures the "seconds" of a call until the device has finished,
   and the "host_seconds" until it returns. */
void timed_call_sample(timed_call *self, outcome *result);

void timed_call_judge(timed_call *self, outcome *result);

/* Measures the "openblas_seconds" of the same call, and the device's "ceiling" for its kind of
   work, in operations or bytes a second. Either may be 0. */
void timed_call_yardsticks(timed_call *self, outcome *result);
