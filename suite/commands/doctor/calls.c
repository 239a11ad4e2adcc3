#include "calls.h"

#include "case_text.h"
#include "replay_command.h"
#include "session.h"

blas_case calls_sample(void) {
    blas_case call;
    case_parse("sscal n=67 alpha=3", &call, NULL);
    return call;
}

worker_settings calls_settings(const target *tested, const device *where) {
    return (worker_settings){.library = tested ? tested->library : NULL,
                             .bindings = tested ? tested->bindings : NULL,
                             .device = where,
                             .fast_compile = true,
                             .seed = CASE_DEFAULT_SEED};
}

call_verdict calls_judge(outcome *taken) {
    g_autoptr(outcome) result = taken;
    if (!result || result->findings->len == 0)
        return (call_verdict){.problem = !result ? "interrupted"
                                         : result->skipped
                                             ? phrase("it could not be called: %s", result->skipped)
                                             : NULL,
                              .kind = FAILURE_KIND_COUNT};
    const finding *first = result->findings->pdata[0];
    int status = first->kind == FAILURE_STATUS ? (int)g_ascii_strtoll(first->subject, NULL, 10) : 0;
    return (call_verdict){g_intern_string(first->text), status, first->kind};
}

call_verdict calls_make(const worker_call *self) {
    worker_settings settings = calls_settings(self->tested, self->where);
    g_autoptr(session) job = session_new(self->tested, &settings);
    return calls_judge(session_run_case(job, self->via, &self->call));
}

static const char *problem_of_call(G_GNUC_UNUSED const examination *exam, const void *call) {
    return calls_make(call).problem;
}

attempt calls_attempt(const worker_call *self) {
    return (attempt){problem_of_call, self};
}

const char *calls_replay(const worker_call *self) {
    worker_settings settings = calls_settings(self->tested, self->where);
    g_autofree char *text = case_format(&self->call);
    return interned(replay_command(self->tested, &settings, self->via, text));
}

static target *open_target(const examination *self, const target_options *options,
                           const char **problem) {
    g_autoptr(GError) error = NULL;
    target *tested = target_open(options, self->compile_timeout, &(bool){false}, &error);
    *problem = tested ? NULL : g_intern_string(error->message);
    return tested;
}

static const char *problem_of_opening(const examination *self, const void *options) {
    const char *problem = NULL;
    g_autoptr(target) tested = open_target(self, options, &problem);
    return tested ? NULL : problem;
}

target *calls_open(examination *self, binding_id via, target_options *options) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    FOR_EACH_IN (device, each, self->usable)
        g_ptr_array_add(ids, each->id);
    g_ptr_array_add(ids, NULL);
    *options = *self->options;
    options->devices = (char **)ids->pdata;
    options->bindings = 1U << BINDING_REFERENCE | 1U << via;
    fault found = {"worker-does-not-start", NULL,
                   "The parts work one by one, but the tests cannot start with them.",
                   "Mend what the message names, or build clblast-conform again here."};
    target *tested = open_target(self, options, &found.seen);
    if (!tested) {
        trial_of_variables(self, &(attempt){problem_of_opening, options}, &found);
        stage_add_fault(self->stage, found);
    }
    options->devices = NULL;
    return tested;
}

static void check_through(examination *self, const worker_call *made) {
    const char *title = bindings[made->via]->title, *problem = calls_make(made).problem;
    if (!problem) {
        stage_fact(self->stage, "SSCAL is right on %s, directly and through %s", made->where->id,
                   title);
        return;
    }
    fault found = {
        "routine-fails",
        phrase("SSCAL through %s on %s %s: %s", title, made->where->id, made->where->name, problem),
        phrase("The direct call is right, so it lies in %s, or in how that fits this CLBlast.",
               title),
        phrase("To repeat the call:\n%s", calls_replay(made))};
    attempt again = calls_attempt(made);
    trial_of_variables(self, &again, &found);
    stage_add_fault(self->stage, found);
}

bool calls_check_binding(examination *self, binding_id via) {
    target_options options;
    g_autoptr(target) tested = calls_open(self, via, &options);
    if (!tested)
        return false;
    FOR_EACH_IN (const device, each, self->working)
        check_through(self, &(worker_call){tested, each, via, calls_sample()});
    const char *remark = channel_text(tested->bindings[via].loaded, "unconverted");
    if (remark)
        stage_fact(self->stage, "%s", remark);
    return self->stage->faults->len == 0;
}
