#include "own_parameters.h"

#include "requests.h"

#include <string.h>

typedef struct {
    const worker_settings *settings;
    double timeout;
    child *worker;
    bool ended; /* further questions would each take long, and show nothing */
} asker;

/* NULL unless the worker answers; a new one then takes the next question. */
static json_t *ask(asker *self, const char *action, const function *called, const char *defines) {
    if (!self->worker)
        self->worker = worker_process_start(self->settings, NULL);
    g_autoptr(json_t) request =
        json_pack("{ss ss ss ss?}", "do", action, "binding", binding_words[BINDING_REFERENCE],
                  "function", called->name, "defines", defines);
    json_t *answer = NULL;
    child_state state =
        self->worker ? child_ask(self->worker, request, self->timeout, &answer) : CHILD_TIMED_OUT;
    if (state != CHILD_ANSWERED)
        g_clear_pointer(&self->worker, child_free);
    self->ended = state == CHILD_TIMED_OUT || state == CHILD_INTERRUPTED ||
                  json_is_true(json_object_get(answer, "unseen"));
    return answer;
}

device_parameters *own_parameters_ask(const worker_settings *settings, double timeout,
                                      const char **source) {
    device_parameters *own = device_parameters_new();
    asker self = {.settings = settings, .timeout = timeout};
    bool tuned = false, read = false;
    for (size_t i = 0; i < function_count() && !self.ended; i++) {
        const function *called = function_at(i);
        if (!called->routine || !device_parameters_shown_by(called) ||
            !strstr(settings->device->precisions, called->precision->letter))
            continue;
        g_autoptr(json_t) answer = ask(&self, REQUEST_PARAMETERS, called, NULL);
        const char *defines = channel_text(answer, "defines");
        if (!defines)
            continue;
        device_parameters_learn(own, called, defines);
        if (tuned || self.ended || !kernel_is_sample(kernel_find("Xgemm")->sample, called, false))
            continue;
        g_autoptr(json_t) entry = ask(&self, REQUEST_TUNED, called, defines);
        read |= json_is_boolean(json_object_get(entry, "tuned"));
        tuned = json_is_true(json_object_get(entry, "tuned"));
    }
    g_clear_pointer(&self.worker, child_free);
    *source = tuned ? "tuned" : read ? "defaults" : NULL;
    return own;
}
