#include "pipeline.h"

#include "execute.h"

/* Each case in it holds buffers, which the worker keeps for later ones. */
enum { MOST_CASES = 16, ENOUGH_BYTES = 4 << 20 };

struct pipeline {
    const binding_caller *via;
    const device_queue *where;
    struct {
        staged_call *staged; /* NULL if the result is complete */
        outcome *result;
    } cases[MOST_CASES];
    size_t count, taken, bytes;
};

pipeline *pipeline_new(const binding_caller *via, const device_queue *where) {
    return g_memdup2(&(pipeline){.via = via, .where = where}, sizeof(pipeline));
}

void pipeline_free(pipeline *self) {
    /* The device may still be writing to their memory. */
    if (self->taken < self->count)
        clFinish(self->where->queue);
    for (size_t i = self->taken; i < self->count; i++) {
        g_clear_pointer(&self->cases[i].staged, staged_call_free);
        outcome_free(self->cases[i].result);
    }
    g_free(self);
}

bool pipeline_add(pipeline *self, const blas_case *call) {
    /* What an event shows depends on what else is in the queue. */
    if (self->count && call->event != EVENT_NULL)
        clFinish(self->where->queue);
    outcome *result = outcome_new();
    staged_call *staged = execute_begin(self->via, self->where, call, result);
    self->cases[self->count].staged = staged;
    self->cases[self->count++].result = result;
    if (!staged)
        return false;
    buffers_begin_download(staged->buffers, staged->buffer_count, self->where->queue,
                           staged->allocations);
    for (size_t i = 0; i < staged->buffer_count; i++)
        self->bytes += staged->buffers[i].image.size;
    return self->count < MOST_CASES && self->bytes < ENOUGH_BYTES;
}

outcome *pipeline_take(pipeline *self) {
    if (self->taken == self->count)
        return NULL;
    g_autoptr(staged_call) staged = self->cases[self->taken].staged;
    outcome *result = self->cases[self->taken++].result;
    if (staged)
        execute_end(staged, self->where, result);
    return result;
}
