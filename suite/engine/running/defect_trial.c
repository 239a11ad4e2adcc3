#include "defect_trial.h"

#include "asked_defects.h"
#include "interrupt.h"
#include "overview.h"
#include "remedies.h"
#include "remedy_trial.h"
#include "run.h"
#include "wording.h"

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

static void try_case(defect_trial *self, const defect *known) {
    blas_case call;
    g_autoptr(GPtrArray) tests =
        plan_replay(self->text, &(selection){.bindings = binding_of(known)}, &call, NULL);
    g_autoptr(test_result) result = result_new(known->id);
    run_alone(self->run, tests->pdata[0], result);
    const test_failure *failed = result_failure_of(result, known->id);
    self->ran = result_ran(result);
    self->shown = failed != NULL;
    self->own_parameters = device_run_has_own_parameters(tests->pdata[0], &call);
    text_replace(&self->found, failed                              ? failed->text
                               : result->verdict == VERDICT_PASSED ? NULL
                                                                   : result->text);
    if (self->shown) {
        g_autoptr(session) job = session_new(self->run->tested, &self->run->settings);
        remedy_trial_make(self->run, job, known, &call, self->record);
    }
}

static void move_to(defect_trial *self, const target *tested, pick_place place) {
    g_clear_pointer(&self->run, device_run_free);
    self->run = device_run_new(tested, picks_device(tested, place), picks_emulated(tested, place),
                               TIER_QUICK, CASE_DEFAULT_SEED, true);
    self->run->notes_listed_output = true;
}

/* Takes over what showed the defect in that suite, if anything did. */
static void take_showing(defect_trial *self, const defect *known, const suite_result *suite,
                         const target *tested, pick_place place) {
    FOR_EACH_IN (const test_result, each, suite->results) {
        const test_failure *failed = result_failure_of(each, known->id);
        if (!failed || self->shown)
            continue;
        move_to(self, tested, place);
        text_replace(&self->text, suite_defect(suite, known->id)->smallest);
        if (self->text)
            try_case(self, known);
        if (self->shown)
            continue;
        /* It takes the whole test. */
        text_replace(&self->text, NULL);
        text_replace(&self->found, failed->text);
        self->test = g_strdup(each->id);
        self->ran = self->shown = true;
    }
}

static void try_selection(defect_trial *self, target *tested, const defect *known, FILE *progress) {
    selection chosen = {
        .tier = TIER_STANDARD, .seed = CASE_DEFAULT_SEED, .bindings = tested->options->bindings};
    g_autoptr(GError) error = NULL;
    g_autoptr(picks) picked = picks_of_defects(tested, &chosen, false, &error);
    run_request request = {.how = &measurement_judging,
                           .tested = tested,
                           .chosen = &chosen,
                           .tests = picked ? picked->tests : NULL,
                           .picked = picked,
                           .fast_compile = tested->options->fast_compile,
                           .properties = picked ? picked->properties : NULL,
                           .out = progress,
                           .until_shown = true,
                           .is_baseline = true};
    g_autoptr(report) results = picked ? run_prepare(&request) : NULL;
    if (results && self->text)
        fprintf(progress,
                "Its example does not show it, so the tests of `run --defect %s` follow.\n",
                known->id);
    if (!results || !run_execute(&request, results, &error)) {
        self->answer = g_strdup(error->message);
        self->ran = false;
        return;
    }
    for (guint i = 0; i < results->suites->len; i++)
        take_showing(self, known, results->suites->pdata[i], tested,
                     g_array_index(picked->suites, picked_suite, i).place);
    if (self->shown)
        return;
    g_autoptr(overview) whole = overview_new(NULL, results);
    self->answer = g_strdup(whole->verdict);
    self->ran = !report_tally(results).of[VERDICT_NOT_RUN] &&
                asked_defects_answer(results, known->id) != ANSWER_NOT_TRIED;
}

defect_trial defect_trial_make(target *tested, const defect *known, FILE *progress) {
    defect_trial self = {.record = remedies_new_record(known)};
    blas_case call;
    bool has_case = known->example && case_parse(known->example, &call, NULL);
    self.text = has_case ? g_strdup(known->example) : NULL;
    if (!tested)
        return self;
    target_ask_about(tested, known);
    g_autoptr(GArray) named = picks_named_places(tested);
    move_to(&self, tested, g_array_index(named, pick_place, 0));
    g_autofree char *own = has_case && call.tuning && !known->binding
                               ? case_with_own_parameters(self.run, known, call.function)
                               : NULL;
    if (own)
        text_replace(&self.text, own);
    if (has_case)
        try_case(&self, known);
    self.case_ran = self.ran;
    if (!self.shown && !interrupt_requested())
        try_selection(&self, tested, known, progress);
    return self;
}

void defect_trial_clear(defect_trial *self) {
    g_clear_pointer(&self->record, defect_record_free);
    g_clear_pointer(&self->run, device_run_free);
    free_all(self->text, self->test, self->found, self->answer);
}
