#include "defect_trial.h"

#include "remedies.h"
#include "remedy_trial.h"
#include "run.h"

#include <string.h>

static unsigned binding_of(const defect *known) {
    return 1U << defect_binding(known);
}

/* An example that sets parameters says nothing about the device's. The tests that span the device's
   own tiles do, in the first precision whose parameters meet the condition. */
static char *case_with_own_parameters(device_run *run, const defect *known,
                                      const function *of_example) {
    const defect_record *record = device_run_record(run, known);
    selection tiles = {.bindings = binding_of(known),
                       .routines = (char *[]){(char *)of_example->family, NULL},
                       .ids = (char *[]){"numeric.*.device_*tiles", NULL}};
    g_autoptr(GPtrArray) tests = plan_matching(&tiles);
    for (guint i = 0; record && i < tests->len && !record->own.shown; i++) {
        const test *each = tests->pdata[i];
        const char *letter = each->function->precision->letter;
        g_autoptr(test_result) result = result_new(each->id);
        if (strstr(run->settings.device->precisions, letter) &&
            defect_can_happen(known, letter, run->parameters))
            run_alone(run, each, result);
    }
    return record && record->own.shown ? g_strdup(record->smallest) : NULL;
}

static const test_failure *failure_of(const test_result *result, const defect *known) {
    for (guint i = 0; i < result->failures->len; i++)
        if (g_strcmp0(((const test_failure *)result->failures->pdata[i])->defect, known->id) == 0)
            return result->failures->pdata[i];
    return NULL;
}

defect_trial defect_trial_make(device_run *run, const defect *known) {
    defect_trial self = {.record = remedies_new_record(known)};
    blas_case call;
    if (!known->example || !case_parse(known->example, &call, NULL))
        return self;
    if (run && call.tuning && !known->binding)
        self.text = case_with_own_parameters(run, known, call.function);
    if (!self.text)
        self.text = g_strdup(known->example);
    if (!run)
        return self;
    g_autoptr(GPtrArray) tests =
        plan_replay(self.text, &(selection){.bindings = binding_of(known)}, &call, NULL);
    g_autoptr(test_result) result = result_new(known->id);
    run_alone(run, tests->pdata[0], result);
    const test_failure *failed = failure_of(result, known);
    self.ran = result->verdict != VERDICT_SKIPPED && result->verdict != VERDICT_NOT_RUN;
    self.shown = failed != NULL;
    self.own_parameters = device_run_has_own_parameters(tests->pdata[0], &call);
    self.found = g_strdup(failed                              ? failed->text
                          : result->verdict == VERDICT_PASSED ? NULL
                                                              : result->text);
    if (self.shown) {
        g_autoptr(session) job = session_new(run->tested, &run->settings);
        remedy_trial_make(run, job, known, &call, self.record);
    }
    return self;
}

void defect_trial_clear(defect_trial *self) {
    g_clear_pointer(&self->record, defect_record_free);
    g_free(self->text);
    g_free(self->found);
}
