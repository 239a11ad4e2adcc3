#include "pipeline.h"

#include "execute.h"
#include "turn.h"

/* Each case in it holds buffers, which the worker keeps for later ones. */
enum { MOST_CASES = 16, ENOUGH_BYTES = 4 << 20 };

/* With neither a problem nor a staged call, the result is complete. */
typedef struct {
    blas_case call;
    problem *posed;
    staged_call *staged;
    outcome *result;
} step;

struct pipeline {
    const binding_caller *via;
    const device_queue *where;
    bool by_turns;
    step steps[MOST_CASES];
    size_t count, taken, bytes;
};

pipeline *pipeline_new(const binding_caller *via, const device_queue *where, bool by_turns) {
    pipeline *self = g_new0(pipeline, 1);
    self->via = via;
    self->where = where;
    self->by_turns = by_turns;
    return self;
}

void pipeline_free(pipeline *self) {
    for (step *each = self->steps + self->taken; each < self->steps + self->count; each++) {
        g_clear_pointer(&each->posed, problem_free);
        g_clear_pointer(&each->staged, staged_call_free);
        outcome_free(each->result);
    }
    g_free(self);
}

bool pipeline_add(pipeline *self, const blas_case *call) {
    step *added = &self->steps[self->count++];
    *added = (step){.call = *call, .result = outcome_new()};
    /* What an event shows depends on what else is in the queue, which is still empty. */
    if (!self->by_turns || call->event != EVENT_NULL)
        execute_case(self->via, self->where, call, added->result);
    else if (execute_prepare(self->via, self->where, call, added->result))
        added->posed = staged_call_pose(self->where, call, added->result);
    for (size_t i = 0; added->posed && i < added->posed->operand_count; i++)
        self->bytes += added->posed->operands[i].image_size;
    return added->posed && self->count < MOST_CASES && self->bytes < ENOUGH_BYTES;
}

void pipeline_run(pipeline *self) {
    const device_queue *where = self->where;
    if (!self->steps[0].posed)
        return;
    turn_take();
    for (step *each = self->steps; each < self->steps + self->count && each->posed; each++) {
        staged_call *staged = each->staged = staged_call_new_posed(
            self->via, where, &each->call, g_steal_pointer(&each->posed), each->result);
        if (!staged)
            continue;
        execute_begin(staged, where);
        buffers_begin_download(staged->buffers, staged->buffer_count, where->queue,
                               staged->allocations);
    }
    opencl_check(clFinish(where->queue), "clFinish", self->steps[0].result);
    turn_give_up();
}

outcome *pipeline_take(pipeline *self) {
    if (self->taken == self->count)
        return NULL;
    const step *oldest = &self->steps[self->taken++];
    g_autoptr(staged_call) staged = oldest->staged;
    if (staged)
        execute_end(staged, self->where, oldest->result);
    return oldest->result;
}
