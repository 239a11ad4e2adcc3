#include "target.h"

#include "requests.h"

#include <string.h>

enum { LEAST_SECONDS_TO_OPEN = 30 };

static bool is_named(const target_options *options, binding_id id) {
    bool named = options->named_bindings & 1U << id;
    for (size_t i = 0; i < MOST_BINDING_OPTIONS; i++)
        named |= options->of_binding[id][i] != NULL;
    return named;
}

static bool check_present(const target *self, binding_id id, GError **error) {
    return !self->bindings[id].missing || !(self->options->named_bindings & 1U << id) ||
           fail(error, "--binding %s cannot run: %s", binding_words[id],
                self->bindings[id].missing);
}

bool target_find_bindings(target *self, GError **error) {
    const target_options *options = self->options;
    FOR_EACH_BINDING (id) {
        found_binding *found = &self->bindings[id];
        found->setup = json_object();
        found->selected =
            (options->bindings ? options->bindings : binding_defaults(false)) & 1U << id ||
            (!options->on_host && id == BINDING_REFERENCE);
        if (found->selected && binding_setups[id]->find &&
            !(binding_setups[id]->find(found, options->of_binding[id], error) &&
              check_present(self, id, error)))
            return false;
    }
    return true;
}

static json_t *ask(const target *self, binding_id id, const char *action, const emulated_device *as,
                   double timeout, GError **error) {
    worker_settings settings = {.library = self->library,
                                .bindings = self->bindings,
                                .via = id,
                                .device = self->devices->pdata[0],
                                .as_device = as,
                                .fast_compile = true};
    g_autoptr(json_t) request = json_pack("{ss ss}", "do", action, "binding", binding_words[id]);
    return worker_process_ask_once(&settings, request, timeout, error);
}

json_t *target_describe(const target *self, binding_id id, const emulated_device *as,
                        GError **error) {
    return ask(self, id, REQUEST_DESCRIBE, as, MAX(self->timeout, LEAST_SECONDS_TO_OPEN), error);
}

static bool open_binding(target *self, binding_id id, GError **error) {
    found_binding *found = &self->bindings[id];
    /* If this goes wrong, the tests will say how. */
    g_autoptr(json_t) learnt = binding_setups[id]->calibrates
                                   ? ask(self, id, REQUEST_CALIBRATE, NULL, self->timeout, NULL)
                                   : NULL;
    json_object_update(found->setup, json_object_get(learnt, "setup"));
    g_autoptr(GError) cause = NULL;
    found->loaded = target_describe(self, id, NULL, &cause);
    if (channel_text(found->loaded, "version"))
        found->version = g_intern_string(channel_text(found->loaded, "version"));
    if (channel_text(found->loaded, "native_file"))
        found->native_file = g_intern_string(channel_text(found->loaded, "native_file"));
    if (found->loaded)
        return true;
    if (!bindings[id]->supplementary && !binding_is_on_host(id))
        return fail(error, "%s", cause->message);
    if (is_named(self->options, id))
        return fail(error, "--binding %s cannot run: %s", binding_words[id], cause->message);
    if (cause->code == WORKER_DIED)
        return fail(error,
                    "%s is there, but cannot be opened; name the other bindings with --binding to "
                    "test without it: %s",
                    bindings[id]->title, cause->message);
    found->missing = interned(g_strndup(cause->message, strcspn(cause->message, "\n")));
    return true;
}

/* A host library may have either of its two interfaces alone. The first that it has describes it,
   whichever bindings are tested. */
static bool open_reference_of_host(target *self, GError **error) {
    const char *reason = NULL;
    FOR_EACH_BINDING (id) {
        if (!(binding_defaults(true) & 1U << id))
            continue;
        if (!open_binding(self, id, error))
            return false;
        self->reference = id;
        if (self->bindings[id].loaded)
            return true;
        reason = self->bindings[id].missing;
    }
    return g_str_equal(reason, self->bindings[binding_first(binding_defaults(true))].missing)
               ? fail(error, "%s", reason)
               : fail(error,
                      "%s is no BLAS: it has neither the names of CBLAS nor those of Fortran",
                      text_or(self->library, SYSTEM_BLAS));
}

static bool open_once(target *self, binding_id id, GError **error) {
    return self->bindings[id].missing || self->bindings[id].loaded || open_binding(self, id, error);
}

/* How a host library takes its arguments is found out through the interface that a binding wraps.
 */
static bool open_wrapped_of_host(target *self, binding_id id, GError **error) {
    return !binding_is_on_host(id) || !bindings[id]->wraps ||
           open_once(self, binding_named(bindings[id]->wraps), error);
}

bool target_open_bindings(target *self, GError **error) {
    if (self->options->on_host && !open_reference_of_host(self, error))
        return false;
    FOR_EACH_BINDING (id)
        if (self->bindings[id].selected &&
            !(open_wrapped_of_host(self, id, error) && open_once(self, id, error)))
            return false;
    return true;
}
