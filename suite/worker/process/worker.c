#include "worker.h"

#include "arena.h"
#include "capture.h"
#include "case_text.h"
#include "compile_watch.h"
#include "disguise.h"
#include "dry_driver.h"
#include "library.h"
#include "library_output.h"
#include "override.h"
#include "probing.h"
#include "process.h"
#include "recording.h"
#include "requests.h"
#include "scenario.h"
#include "source_binaries.h"
#include "step_file.h"
#include "timed_call.h"
#include "turn.h"
#include "worker_parts.h"

typedef struct {
    const json_t *setup;
    cl_device_id device;
    cl_device_id latest_dry; /* of the recorder's devices */
    callers callers;
    device_queue shared; /* by all cases */
    timed_call *timed;   /* the latest that was prepared */
    bool overridden;     /* with the parameters of the set-up */
} worker;

static void disguise(const worker *self, cl_device_id device) {
    const json_t *as_device = json_object_get(self->setup, "as_device");
    identity who = identity_from_json(json_object_get(as_device, "identity"));
    if (as_device)
        disguise_put_on(device, &who, channel_flag(as_device, "shuffles"));
}

static bool find_device(worker *self, GError **error) {
    size_t platform = channel_count(self->setup, "platform"),
           position = channel_count(self->setup, "device");
    g_autoptr(GPtrArray) platforms = opencl_platforms();
    g_autoptr(GPtrArray) devices =
        platform < platforms->len ? opencl_devices(platforms->pdata[platform]) : NULL;
    if (!devices || position >= devices->len)
        return fail(error, "the OpenCL device %zu:%zu has gone", platform, position);
    self->device = devices->pdata[position];
    if (channel_text(self->setup, "probes"))
        probing_begin(channel_text(self->setup, "probes"), self->device);
    disguise(self, self->device);
    return true;
}

static bool apply_overrides(const worker *self, const binding_caller *via, cl_device_id device,
                            GError **error) {
    const json_t *overrides =
        json_object_get(json_object_get(self->setup, "as_device"), "overrides");
    for (size_t i = 0; i < json_array_size(overrides); i++) {
        int type = 0;
        const char *tuning = NULL;
        json_unpack(json_array_get(overrides, i), "[is]", &type, &tuning);
        g_autoptr(GPtrArray) one = case_overrides(&(blas_case){.tuning = tuning});
        g_autoptr(outcome) result = outcome_new();
        if (!override_call(via->reference, device, &precisions[type], one->pdata[0], result))
            return fail(error, "the library refuses %s: %s", tuning,
                        ((const finding *)result->findings->pdata[0])->text);
    }
    return true;
}

static bool open_queue(worker *self, outcome *result) {
    return self->shared.queue || queue_open(&self->shared, self->device, NULL, 0, result);
}

static const device_queue *queue_or_null(worker *self) {
    g_autoptr(outcome) ignored = outcome_new();
    return open_queue(self, ignored) ? &self->shared : NULL;
}

typedef json_t *request_handler(worker *self, const binding_caller *via, const json_t *request,
                                GError **error);

#define HANDLER(name)                                                                              \
    static json_t *name(G_GNUC_UNUSED worker *self, G_GNUC_UNUSED const binding_caller *via,       \
                        G_GNUC_UNUSED const json_t *request, G_GNUC_UNUSED GError **error)

HANDLER(answer_calibrate) {
    const device_queue *where = queue_or_null(self);
    return json_pack("{so}", "setup", where ? via->calibrate(where->queue) : json_object());
}

HANDLER(answer_describe) {
    return describe_loaded(via);
}

HANDLER(answer_tuned) {
    return parameters_are_tuned(self->device, function_find(channel_text(request, "function")),
                                channel_text(request, "defines"));
}

HANDLER(answer_identity) {
    return parameters_identity(self->device);
}

HANDLER(answer_try_probes) {
    const device_queue *where = queue_or_null(self);
    if (!where)
        return fail_null(error, "it gives no queue");
    return probing_try(where->queue, error) ? json_pack("{sb}", "work", true) : NULL;
}

static void follow_launches(const worker *self) {
    compile_watch_begin_launches(self->device && opencl_runs_on_host(self->device));
}

static void tell(const json_t *reply) {
    fflush(NULL);
    channel_tell_parent(reply);
}

void worker_tell_more(const outcome *result) {
    g_autoptr(json_t) reply = outcome_to_json(result);
    json_object_set_new(reply, "more", json_true());
    tell(reply);
}

typedef struct {
    worker *whole;
    const binding_caller *via;
} dry_caller;

static bool set_up_dry(void *pointer, cl_device_id device, bool is_new, GError **error) {
    const dry_caller *self = pointer;
    if (device != self->whole->latest_dry)
        disguise(self->whole, self->whole->latest_dry = device);
    return !is_new || apply_overrides(self->whole, self->via, device, error);
}

HANDLER(answer_parameters) {
    const function *called = function_find(channel_text(request, "function"));
    if (!channel_flag(self->setup, "dry"))
        return parameters_of_function(via, queue_or_null(self), called);
    const device_queue *where = recording_place(
        &(recorder){self->device, set_up_dry, &(dry_caller){self, via}}, NULL, error);
    dry_driver_begin(NULL);
    json_t *shown = where ? parameters_of_function(via, where, called) : NULL;
    dry_driver_end();
    return shown;
}

/* Of a request's "case" and "then". */
static GArray *cases_of(const json_t *request, GError **error) {
    const json_t *further = json_object_get(request, "then");
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(blas_case));
    g_array_set_size(cases, 1 + (guint)json_array_size(further));
    for (size_t i = 0; i < cases->len; i++)
        if (!case_parse(i ? json_string_value(json_array_get(further, i - 1))
                          : channel_text(request, "case"),
                        &g_array_index(cases, blas_case, i), error))
            return NULL;
    return g_steal_pointer(&cases);
}

static outcome *record_case(worker *self, const binding_caller *via, const blas_case *call,
                            json_t *records, GError **error) {
    g_autoptr(outcome) result = outcome_new();
    recorder dry = {self->device, set_up_dry, &(dry_caller){self, via}};
    return recording_take(&dry, via, call, records, result, error) ? g_steal_pointer(&result)
                                                                   : NULL;
}

HANDLER(answer_records) {
    g_autoptr(GArray) cases = cases_of(request, error);
    if (!cases)
        return NULL;
    g_autoptr(outcome) all = outcome_new();
    all->measured = json_array();
    FOR_EACH (const blas_case, call, cases) {
        g_autoptr(outcome) one = record_case(self, via, call, all->measured, error);
        if (!one)
            return NULL;
    }
    return outcome_to_json(all);
}

static json_t *answer_dry(worker *self, const binding_caller *via, const GArray *cases,
                          GError **error) {
    for (guint i = 0;; i++) {
        g_autoptr(outcome) one =
            record_case(self, via, &g_array_index(cases, blas_case, i), NULL, error);
        if (!one || i + 1 == cases->len || !outcome_is_plain(one))
            return one ? outcome_to_json(one) : NULL;
        worker_tell_more(one);
    }
}

HANDLER(answer_case) {
    g_autoptr(GArray) cases = cases_of(request, error);
    if (!cases)
        return NULL;
    if (channel_flag(self->setup, "dry"))
        return answer_dry(self, via, cases, error);
    g_autoptr(outcome) refusal = outcome_new();
    if (!open_queue(self, refusal))
        return outcome_to_json(refusal);
    /* Scenarios count OpenCL's objects, so only cases reuse their buffers. */
    if (self->device && !self->shared.arena)
        self->shared.arena = arena_new(&self->shared, buffer_alignment(self->device));
    return feeder_run(via, &self->shared, cases,
                      g_str_equal(channel_text(request, "do"), REQUEST_LAUNCHES));
}

HANDLER(answer_prepare) {
    blas_case call;
    if (!case_parse(channel_text(request, "case"), &call, error))
        return NULL;
    g_autoptr(outcome) result = outcome_new();
    g_clear_pointer(&self->timed, timed_call_free);
    bool to_judge = g_str_equal(channel_text(request, "do"), REQUEST_PREPARE);
    follow_launches(self);
    if (open_queue(self, result))
        self->timed = timed_call_new(via, &self->shared, &call, to_judge, result);
    library_output_take(result);
    compile_watch_end_launches();
    return outcome_to_json(result);
}

#define TIMED_HANDLER(name, step)                                                                  \
    HANDLER(name) {                                                                                \
        g_autoptr(outcome) result = outcome_new();                                                 \
        step(self->timed, result);                                                                 \
        return outcome_to_json(result);                                                            \
    }

TIMED_HANDLER(answer_sample, timed_call_sample)
TIMED_HANDLER(answer_judge, timed_call_judge)
TIMED_HANDLER(answer_yardsticks, timed_call_yardsticks)

HANDLER(answer_replay) {
    blas_case call;
    g_auto(capture) captured = {0};
    if (!case_parse(channel_text(request, "case"), &call, error) ||
        !capture_open(&captured, channel_text(request, "capture"), error))
        return NULL;
    g_autoptr(outcome) result = outcome_new();
    follow_launches(self);
    if (open_queue(self, result))
        capture_replay(&captured, via, &self->shared, &call, result);
    compile_watch_end_launches();
    return outcome_to_json(result);
}

static json_t *answer_captured(const json_t *request, GError **error) {
    g_auto(capture) captured = {0};
    if (!capture_open(&captured, channel_text(request, "capture"), error))
        return NULL;
    g_autoptr(outcome) result = outcome_new();
    capture_judge(&captured, channel_flag(request, "shows_data"), result);
    return outcome_to_json(result);
}

HANDLER(answer_scenario) {
    g_autoptr(outcome) result = outcome_new();
    scenario_context setting = {.via = via,
                                .device = self->device,
                                .shared = &self->shared,
                                .seed = (uint32_t)channel_count(self->setup, "seed"),
                                .result = result};
    bool ran = scenario_run(setting, request, error);
    library_output_take(result);
    return ran ? outcome_to_json(result) : NULL;
}

static json_t *answer_database(const worker *self, GError **error) {
    if (!library_load(channel_text(self->setup, "library"), error))
        return NULL;
    const device_database *database = database_of_library();
    return database ? json_pack("{so}", "database", device_database_to_json(database))
                    : fail_null(error, "no database was found in its memory");
}

static json_t *answer(worker *self, const json_t *request, GError **error) {
    static const struct {
        const char *action;
        request_handler *handler;
    } handlers[] = {
        {REQUEST_CALIBRATE, answer_calibrate},   {REQUEST_DESCRIBE, answer_describe},
        {REQUEST_PARAMETERS, answer_parameters}, {REQUEST_TUNED, answer_tuned},
        {REQUEST_IDENTITY, answer_identity},     {REQUEST_CASE, answer_case},
        {REQUEST_PREPARE, answer_prepare},       {REQUEST_PREPARE_AGAIN, answer_prepare},
        {REQUEST_SAMPLE, answer_sample},         {REQUEST_JUDGE, answer_judge},
        {REQUEST_YARDSTICKS, answer_yardsticks}, {REQUEST_REPLAY, answer_replay},
        {REQUEST_SCENARIO, answer_scenario},     {REQUEST_LAUNCHES, answer_case},
        {REQUEST_TRY_PROBES, answer_try_probes}, {REQUEST_RECORDS, answer_records}};
    const char *action = channel_text(request, "do");
    if (g_str_equal(action, REQUEST_DEVICES))
        return describe_devices(request);
    if (g_str_equal(action, REQUEST_CAPTURED))
        return answer_captured(request, error);
    if (g_str_equal(action, REQUEST_DATABASE))
        return answer_database(self, error);
    /* Drivers come before CLBlast, as some need a newer libstdc++ than it would bring in. */
    if (!self->device && !channel_flag(self->setup, "on_host") && !find_device(self, error))
        return NULL;
    const binding_caller *via = callers_open(
        &self->callers, self->setup, binding_named(channel_text(request, "binding")), error);
    if (!via || (!self->overridden && !apply_overrides(self, via, self->device, error)))
        return NULL;
    self->overridden = true;
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(action, handlers[i].action))
            return handlers[i].handler(self, via, request, error);
    return NULL;
}

int worker_serve(const char *setup) {
    g_autoptr(json_t) settings = json_loads(setup, 0, NULL);
    if (!settings || !channel_adopt()) {
        g_printerr("This program is started by clblast-conform.\n");
        return 2;
    }
    process_show_crashes();
    process_keep_freed_memory();
    if (channel_flag(settings, "steady"))
        process_avoid_huge_pages();
    if (channel_flag(settings, "for_throughput"))
        process_favour_throughput();
    if (channel_flag(settings, "source_binaries"))
        source_binaries_enable();
    if (channel_text(settings, "turns")) {
        turn_join(channel_text(settings, "turns"));
        step_file_open(channel_text(settings, "steps"));
    }
    compile_watch_start(json_number_value(json_object_get(settings, "compile_timeout")));

    worker self = {.setup = settings};
    g_autoptr(GString) received = g_string_new(NULL);
    for (json_t *next = NULL; (next = channel_next_request(received));) {
        g_autoptr(json_t) request = next;
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) reply = answer(&self, request, &error);
        if (error)
            reply = json_pack("{so}", "error", channel_string(error->message));
        library_output_take(NULL);
        tell(reply);
    }
    g_clear_pointer(&self.timed, timed_call_free);
    queue_close(&self.shared);
    callers_close(&self.callers);
    return 0;
}
