/* Cases whose calls are all made before the device is waited for. The device sees the same commands
   in the same order as one by one. A GPU that several processes share changes between them at each
   wait, which takes longer than a small case. */
#pragma once

#include "caller.h"
#include "queue.h"

typedef struct pipeline pipeline;

pipeline *pipeline_new(const binding_caller *via, const device_queue *where);
/* The cases that were not taken are dropped. */
void pipeline_free(pipeline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pipeline, pipeline_free)

/* Makes the case's call. Returns whether there is room for another. */
bool pipeline_add(pipeline *self, const blas_case *call);

/* Judges the oldest case. NULL if there is none left. */
outcome *pipeline_take(pipeline *self);
