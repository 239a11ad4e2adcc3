/* Runs the cases of one request. A worker that takes turns at its device stages a group of them,
   makes their calls one after the other in its turn, and then judges them. Any other has groups of
   one, since a wrong call on a CPU can damage the next one's data. */
#include "worker_parts.h"

#include "case_text.h"
#include "compile_watch.h"
#include "execute.h"
#include "library_output.h"
#include "requests.h"
#include "step_file.h"
#include "turn.h"

/* Past this, a group's data leaves the processor's caches. A single call that is larger takes far
   longer than the device does to change between processes, so it takes no turn. */
enum { MOST_GROUP_BYTES = 4 << 20 };

typedef struct {
    execution members[MOST_CASES_IN_A_TURN];
    size_t count;
} group;

/* The supervisor blames a crash or a hang on this member. */
static execution *step_to(group *self, size_t step) {
    step_file_note(step);
    return &self->members[step];
}

static bool ends_group(const outcome *result) {
    return result->spoiled || result->skips_test;
}

static size_t bytes_of(const execution *one) {
    size_t bytes = 0;
    for (size_t i = 0; one->staged && i < one->staged->buffer_count; i++)
        bytes += one->staged->buffers[i].image.bytes ? one->staged->buffers[i].image.size : 0;
    return bytes;
}

static void stage(group *self, const execution *like, const blas_case *calls, size_t count) {
    size_t most = MIN(count, turn_is_joined() && !like->without_kernels ? MOST_CASES_IN_A_TURN : 1),
           bytes = 0;
    while (self->count < most && bytes < MOST_GROUP_BYTES) {
        execution *added = step_to(self, self->count);
        *added = *like;
        added->call = calls[self->count++];
        added->result = outcome_new();
        execute_stage(added);
        library_output_take(added->result);
        if (ends_group(added->result))
            return;
        bytes += bytes_of(added);
    }
}

static void feed(group *self) {
    for (size_t i = 0; i < self->count; i++) {
        execution *one = step_to(self, i);
        if (bytes_of(one) > MOST_GROUP_BYTES)
            turn_end();
        else if (one->can_run && !one->without_kernels)
            turn_take();
        execute_feed(one);
        library_output_take(one->result);
        while (ends_group(one->result) && self->count > i + 1) {
            execute_abandon(&self->members[--self->count]);
            outcome_free(self->members[self->count].result);
        }
    }
    turn_end();
    step_file_note(0);
}

json_t *feeder_run(const binding_caller *via, const device_queue *where, const GArray *cases,
                   bool without_kernels) {
    const execution like = {via, where, .without_kernels = without_kernels};
    bool plain = true;
    for (size_t done = 0;;) {
        group next;
        next.count = 0;
        compile_watch_begin_launches(where->device && opencl_runs_on_host(where->device));
        stage(&next, &like, &g_array_index(cases, blas_case, done), cases->len - done);
        feed(&next);
        compile_watch_end_launches();
        for (size_t i = 0; i < next.count; i++) {
            g_autoptr(outcome) result = next.members[i].result;
            execute_judge(&next.members[i]);
            plain &= outcome_is_plain(result);
            if (++done == cases->len || (!plain && i + 1 == next.count))
                return outcome_to_json(result);
            worker_tell_more(result);
        }
    }
}
