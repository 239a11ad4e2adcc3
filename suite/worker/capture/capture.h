/* A file with one call of an application, and its operands before and after. */
#pragma once

#include "caller.h"
#include "queue.h"
#include "real_call.h"

typedef struct {
    GMappedFile *file; /* changes to its bytes stay in this process */
    const capture_plan *plan;
    real_call call;
} capture;

bool capture_open(capture *self, const char *path, GError **error);
void capture_close(capture *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(capture, capture_close)

/* The captured range of an operand's buffer. */
unsigned char *capture_bytes(const capture *self, size_t operand, bool after);

/* An element in that range, by its index in the buffer. */
unsigned char *capture_element(const capture *self, size_t operand, size_t index, bool after);

/* Judges what the call left. A finding has no values of elements unless it `shows_data`. The
   outcome is skipped if the data allows no verdict. Its `measured` has "data", the kind of
   generated data that is most like it; "not_finite", an operand in which the call read NaN or an
   infinity; "overflowed"; and "sampled". It can be done once. */
void capture_judge(const capture *self, bool shows_data, outcome *result);

/* Makes the call again on the captured data, and judges that in place of what was captured. `tuned`
   has the overrides to apply. */
void capture_replay(const capture *self, const binding_caller *via, const device_queue *where,
                    const blas_case *tuned, outcome *result);
