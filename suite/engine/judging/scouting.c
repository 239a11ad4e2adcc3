#include "scouting.h"

#include "case_builder.h"
#include "interrupt.h"
#include "memory_budget.h"
#include "requests.h"
#include "wording.h"

typedef struct {
    scout base;
    device_run *run;
    session *job;
    bool ended; /* the function cannot run here */
} asking;

static const char *kernels_of(scout *pointer, const blas_case *call) {
    asking *self = (asking *)pointer;
    if (self->ended || interrupt_requested())
        return "";
    size_t reserved = memory_budget_take(self->run->settings.device, call);
    session_post(self->job, BINDING_REFERENCE, call, REQUEST_LAUNCHES);
    g_autoptr(outcome) came = session_collect(self->job);
    memory_budget_give_back(reserved);
    self->ended = !came || came->skips_test;
    if (self->ended)
        return "";
    device_run_note_kernels(self->run, NULL, came);
    g_autofree char *sorted = comma_list_union(came->kernels, NULL);
    return came->findings->len ? NULL : g_intern_string(text_or(sorted, ""));
}

GArray *scouting_cases(device_run *run, session *job, const test *which) {
    asking questions = {{kernels_of}, run, job};
    test with_scout = *which;
    with_scout.scout = run->settings.device->on_host ? NULL : &questions.base;
    return device_run_cases(run, &with_scout);
}
