/* Cases whose calls are all made before the device is waited for. The device sees the same commands
   in the same order as one by one.

   A GPU takes longer to change from one process to another than to run a small case, and would do
   so at each wait, CLBlast's own included. So the workers make their calls by turns, and compute
   references and judge results while another has the device. */
#pragma once

#include "caller.h"
#include "queue.h"

typedef struct pipeline pipeline;

/* Unless it is `by_turns`, it has room for one case. */
pipeline *pipeline_new(const binding_caller *via, const device_queue *where, bool by_turns);
/* The cases that were not taken are dropped. */
void pipeline_free(pipeline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pipeline, pipeline_free)

/* Makes the case's data and reference. Returns whether there is room for another. */
bool pipeline_add(pipeline *self, const blas_case *call);

/* Makes the calls, once all cases are added. */
void pipeline_run(pipeline *self);

/* Judges the oldest case. NULL if there is none left. */
outcome *pipeline_take(pipeline *self);
