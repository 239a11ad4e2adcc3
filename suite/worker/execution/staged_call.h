/* A case made ready on a device: its buffers filled and its arguments laid out. */
#pragma once

#include "buffers.h"
#include "caller.h"
#include "far_buffer.h"
#include "interposer.h"
#include "meddling.h"

enum { MOST_SCRATCH_BUFFERS = 16, MOST_BUFFERS = MAX_OPERANDS + 1 + MOST_SCRATCH_BUFFERS };

typedef struct {
    const binding_caller *via;
    blas_case call;
    cl_device_id device;
    problem *problem; /* of a case without empty dimensions */
    /* Those of the operands that own one and are not compacted, and the temporary one, which are
       arguments; then the library's scratch. */
    device_buffer buffers[MOST_BUFFERS];
    size_t operand_buffers, argument_buffers, buffer_count;
    /* For each operand, where its buffer is: in `far` if that is not NULL, or else in `buffers`. */
    far_buffer *far[MAX_OPERANDS];
    size_t buffer_of[MAX_OPERANDS];
    const device_queue *scratch_queue;
    /* Of sending the arguments' buffers, which the first call does. */
    bool sent;
    cl_int send_status;
    call_value values[MAX_ARGUMENTS];
    GPtrArray *allocations;
    /* What the call's queue and event arguments point to. */
    cl_command_queue queue;
    cl_event event;
    opencl_meddling meddling;
    /* Of the latest call. */
    opencl_trace trace;
    call_result returned;
} staged_call;

/* NULL, with a finding or a reason to skip, if the case cannot be set up there. */
staged_call *staged_call_new(const binding_caller *via, const device_queue *where,
                             const blas_case *call, outcome *result);

/* The same, but with all operands as sub-buffers of one buffer. */
staged_call *staged_call_new_in_one_buffer(const binding_caller *via, const device_queue *where,
                                           const blas_case *call, outcome *result);

/* The same as the first, but without the reference's result: its buffers cannot be judged. */
staged_call *staged_call_new_unsolved(const binding_caller *via, const device_queue *where,
                                      const blas_case *call, outcome *result);

/* The same with nothing in its buffers, for a call whose kernels do not run. Its binding must take
 * buffers. */
staged_call *staged_call_new_blank(const binding_caller *via, const device_queue *where,
                                   const blas_case *call, outcome *result);

/* In the one call that follows, on the in-order queue of `where`, the buffers that the library
   allocates for itself hold poison and have guards, as operands do. A binding that makes its own
   context gets that of `where`. */
void staged_call_supply_scratch(staged_call *self, const device_queue *where);

void staged_call_free(staged_call *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(staged_call, staged_call_free)

/* Makes the call on `queue`, and does not wait for it. */
void staged_call_make(staged_call *self, cl_command_queue queue);

/* Says which kernels the call built and launched. */
void staged_call_note_kernels(const staged_call *self, outcome *result);

/* Reports a status or exception that the case does not deserve, and what the trace shows to be
   wrong. True if the call was to compute and said that it had. */
bool staged_call_judge_status(const staged_call *self, outcome *result);

typedef struct fetched_images fetched_images;

/* Reads the buffers through `queue`, without waiting for any other. NULL, with a finding, if that
 * fails. */
fetched_images *staged_call_fetch(const staged_call *self, cl_command_queue queue, bool computed,
                                  outcome *result);
void staged_call_judge_fetched(const staged_call *self, fetched_images *fetched, outcome *result);
void fetched_images_free(fetched_images *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fetched_images, fetched_images_free)

/* Both steps. */
void staged_call_judge_buffers(const staged_call *self, cl_command_queue queue, bool computed,
                               outcome *result);
