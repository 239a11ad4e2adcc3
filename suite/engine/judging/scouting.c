#include "scouting.h"

#include "case_builder.h"
#include "requests.h"
#include "wording.h"

/* A library that keeps crashing is slow to ask. */
enum { MOST_MISHAPS = 3 };

typedef struct {
    scout base;
    device_run *run;
    session *job;
    const char **next_answer;
    unsigned mishaps;
    bool ended; /* no further question is worth asking */
} asking;

static bool take_answer(void *pointer, G_GNUC_UNUSED const blas_case *call, outcome *came) {
    asking *self = pointer;
    self->ended = came->skips_test;
    if (self->ended)
        return false;
    device_run_note_kernels(self->run, NULL, came);
    g_autofree char *sorted = comma_list_union(came->kernels, NULL);
    *self->next_answer++ = came->findings->len ? NULL : g_intern_string(text_or(sorted, ""));
    self->ended = came->findings->len && ++self->mishaps >= MOST_MISHAPS;
    return !self->ended;
}

static void ask(scout *pointer, const blas_case *calls, size_t count, const char **kernels) {
    asking *self = (asking *)pointer;
    self->next_answer = kernels;
    for (size_t i = 0, done = 1; i < count && done && !self->ended; i += done)
        done = session_run_cases(self->job, BINDING_REFERENCE, calls + i, count - i,
                                 REQUEST_LAUNCHES, take_answer, self);
    while (self->next_answer < kernels + count)
        *self->next_answer++ = "";
}

GArray *scouting_cases(device_run *run, session *job, const test *which) {
    asking questions = {{ask}, run, job};
    test with_scout = *which;
    with_scout.scout = run->settings.device->on_host ? NULL : &questions.base;
    return device_run_cases(run, &with_scout);
}
