/* A case made ready on a device: its buffers filled and its arguments laid out. */
#pragma once

#include "binding.h"
#include "buffers.h"
#include "far_buffer.h"
#include "interposer.h"

enum { MOST_SCRATCH_BUFFERS = 16 };

typedef struct {
    const binding *via;
    problem *problem;
    /* Those of the operands that own one and are not compacted, and the temporary one, which are
       arguments; then the library's scratch. */
    device_buffer buffers[MAX_OPERANDS + 1 + MOST_SCRATCH_BUFFERS];
    size_t operand_buffers, argument_buffers, buffer_count;
    /* For each operand, where its buffer is: in `far` if that is not NULL, or else in `buffers`. */
    far_buffer *far[MAX_OPERANDS];
    size_t buffer_of[MAX_OPERANDS];
    const place *scratch_place;
    call_value values[MAX_ARGUMENTS];
    GPtrArray *allocations;
    /* What the call's queue and event arguments point to. */
    cl_command_queue queue;
    cl_event event;
    /* Of the latest call. Its hooks may be set before that. */
    opencl_trace trace;
    call_result returned;
} stage;

/* NULL, with a finding or a reason to skip, if the case cannot be set up there. */
stage *stage_new(const binding *via, const place *where, const blas_case *call, outcome *result);

/* The same, but with all operands as sub-buffers of one buffer. */
stage *stage_new_in_one_buffer(const binding *via, const place *where, const blas_case *call,
                               outcome *result);

/* In the one call that follows, on the in-order queue of `where`, the buffers that the library
   allocates for itself hold poison and have guards, as operands do. */
void stage_supply_scratch(stage *self, const place *where);

void stage_free(stage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stage, stage_free)

/* Makes the call on `queue`, and does not wait for it. */
void stage_call(stage *self, cl_command_queue queue);

/* Reports a status or exception that the case does not deserve, and what the trace shows to be
   wrong. True if the call was to compute and said that it had. */
bool stage_judge_call(const stage *self, outcome *result);

/* Reads the buffers through `queue`, without waiting for any other, and judges them. */
void stage_judge_buffers(const stage *self, cl_command_queue queue, bool computed, outcome *result);
