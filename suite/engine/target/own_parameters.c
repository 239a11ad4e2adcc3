#include "own_parameters.h"

#include "requests.h"

#include <string.h>

typedef struct {
    const worker_settings *settings;
    double timeout;
    child **worker;
    bool printed;
    bool ended; /* further questions would each take long, and show nothing */
} asker;

static void asker_clear(asker *self) {
    if (self->printed)
        g_clear_pointer(self->worker, child_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(asker, asker_clear)

/* NULL unless the worker answers; a new one then takes the next question. */
static json_t *ask(asker *self, const char *action, const function *called, const char *defines) {
    if (!*self->worker)
        *self->worker = worker_process_start(self->settings, NULL);
    g_autoptr(json_t) request =
        json_pack("{ss ss ss ss?}", "do", action, "binding", binding_words[BINDING_REFERENCE],
                  "function", called->name, "defines", defines);
    json_t *answer = NULL;
    child_state state =
        *self->worker ? child_ask(*self->worker, request, self->timeout, &answer) : CHILD_TIMED_OUT;
    if (state != CHILD_ANSWERED)
        g_clear_pointer(self->worker, child_free);
    self->printed |= channel_flag(answer, "printed");
    self->ended =
        state == CHILD_TIMED_OUT || state == CHILD_INTERRUPTED || channel_flag(answer, "unseen");
    return answer;
}

/* AXPY's in single precision tell whether an emulation has any effect. */
static bool shows_what_runs(const function *called, const GPtrArray *tests) {
    if (tests->len && called == function_find("saxpy"))
        return true;
    FOR_EACH_KERNEL (kernel) {
        if (!kernel_is_sample(kernel->sample, called, true))
            continue;
        FOR_EACH_IN (const test, each, tests)
            if (!each->function || (each->function->precision == called->precision &&
                                    routine_runs_kernel(each->function->routine, kernel->name)))
                return true;
    }
    return false;
}

device_parameters *own_parameters_ask_of(own_worker asked, double timeout, const GPtrArray *tests,
                                         const char **source) {
    const worker_settings *settings = &asked.settings;
    device_parameters *own = device_parameters_new();
    *source = NULL;
    if (settings->device->on_host)
        return own;
    g_auto(asker) self = {.settings = settings, .timeout = timeout, .worker = asked.worker};
    const emulated_device *as = settings->as_device;
    bool tuned = as && !identity_is_default(&as->who), read = as != NULL;
    for (size_t i = 0; i < function_count() && !self.ended; i++) {
        const function *called = function_at(i);
        if (!called->routine ||
            !(tests ? shows_what_runs(called, tests) : device_parameters_shown_by(called)) ||
            !strstr(settings->device->precisions, called->precision->letter))
            continue;
        g_autoptr(json_t) answer = ask(&self, REQUEST_PARAMETERS, called, NULL);
        const char *defines = channel_text(answer, "defines");
        if (!defines)
            continue;
        device_parameters_learn(own, called, defines);
        if (as || tuned || self.ended ||
            !kernel_is_sample(kernel_find("Xgemm")->sample, called, false))
            continue;
        g_autoptr(json_t) entry = ask(&self, REQUEST_TUNED, called, defines);
        read |= json_is_boolean(json_object_get(entry, "tuned"));
        tuned = channel_flag(entry, "tuned");
    }
    *source = tuned ? "tuned" : read ? "defaults" : NULL;
    return own;
}

device_parameters *own_parameters_ask(const worker_settings *settings, double timeout) {
    g_autoptr(child) worker = NULL;
    return own_parameters_ask_of((own_worker){*settings, &worker}, timeout, NULL,
                                 &(const char *){NULL});
}

/* TRSM goes on to build a second program, for Invert. */
static const char *further_programs(const target *tested, const emulated_device *as,
                                    const function *called) {
    if (!routine_runs_kernel(called->routine, "Invert"))
        return "";
    const tuning_set *set = tested->database
                                ? device_database_lookup(tested->database, &as->who,
                                                         kernel_find("Invert"), called->precision)
                                : NULL;
    return set ? tuning_set_text(set) : as->title;
}

GHashTable *own_programs_ask(own_worker asked, const target *tested, const GPtrArray *tests) {
    const worker_settings *settings = &asked.settings;
    GHashTable *programs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_auto(asker) self = {.settings = settings, .timeout = tested->timeout, .worker = asked.worker};
    FOR_EACH_IN (const test, each, tests) {
        const function *called = each->function;
        if (g_hash_table_contains(programs, called))
            continue;
        bool can_run =
            !self.ended && strstr(settings->device->precisions, called->precision->letter);
        g_autoptr(json_t) answer = can_run ? ask(&self, REQUEST_PARAMETERS, called, NULL) : NULL;
        const char *checksum = channel_text(answer, "program");
        g_hash_table_insert(
            programs, (function *)called,
            checksum && *checksum
                ? g_strconcat(checksum, further_programs(tested, settings->as_device, called), NULL)
                : g_strdup(settings->as_device->title));
    }
    return programs;
}
