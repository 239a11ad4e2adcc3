#include "hazards.h"

#include "excuses.h"
#include "requests.h"

typedef struct {
    const device_run *run;
    const GPtrArray *concerning;
    const test *which;
    bool *answer;
} question;

static bool overreads(const defect *known) {
    return known->failures & 1U << FAILURE_OVERREAD;
}

static bool take_kernels(void *pointer, const blas_case *call, outcome *came) {
    const question *self = pointer;
    g_auto(excuses) listed =
        excuses_weigh(self->run, NULL, self->concerning, self->which, call, came);
    FOR_EACH_IN (const defect_tally, each, listed.covering)
        *self->answer |= overreads(each->defect) &&
                         (!each->defect->cure || listed.cures & cure_bit(each->defect->cure));
    return true;
}

/* A CPU has guard pages for such a read, and a simulator reports it. */
bool *hazards_find(const device_run *run, session *job, const GPtrArray *concerning,
                   const test *which, const GArray *cases) {
    const device *where = run->settings.device;
    bool *hazardous = g_new0(bool, cases->len), any = false;
    FOR_EACH_IN (const defect_tally, each, concerning)
        any |= overreads(each->defect) && !each->defect->binding;
    if (!any || !which->aspect || device_is_cpu(where) || device_driver(where)->complaints)
        return hazardous;
    for (guint i = 0; i < cases->len; i++) {
        const blas_case *call = &g_array_index(cases, blas_case, i);
        if (call->buffers == BUFFERS_BARE && binding_can(bindings[which->binding], CAN_QUEUES))
            session_run_cases(job, which->binding, call, 1, REQUEST_LAUNCHES, take_kernels,
                              &(question){run, concerning, which, &hazardous[i]});
    }
    return hazardous;
}
