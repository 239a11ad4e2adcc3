#include "worker_parts.h"

#include "library.h"
#include "library_output.h"

#define DECLARE(id, name, folder) extern const binding_caller name##_caller;
#define ADDRESS(id, name, folder) &name##_caller,

BINDINGS(DECLARE)
static const binding_caller *const table[] = {BINDINGS(ADDRESS)};

#define WATCHED_CALL(id, name, folder)                                                             \
    static call_result watched_##name(const function *called, const call_value *values,            \
                                      const blas_case *call) {                                     \
        return library_output_end_call(name##_caller.call(called, values, call));                  \
    }
#define WATCHED_NAME(id, name, folder) watched_##name,

BINDINGS(WATCHED_CALL)
static __typeof__(table[0]->call) const watched_calls[] = {BINDINGS(WATCHED_NAME)};

static bool load(const json_t *setup, GError **error) {
    if (!(channel_flag(setup, "on_host") ? library_load_on_host
                                         : library_load)(channel_text(setup, "library"), error))
        return false;
    library_set_up_threads(json_object_get(setup, "threads"));
    library_output_watch();
    return true;
}

/* A binding of a host library needs no other but the one that it wraps. */
static binding_id reference_of(binding_id which) {
    if (!binding_is_on_host(which))
        return BINDING_REFERENCE;
    return bindings[which]->wraps ? binding_named(bindings[which]->wraps) : which;
}

static bool open_one(callers *self, const json_t *setup, binding_id which, GError **error) {
    if (self->opened[which].about)
        return true;
    g_autoptr(json_t) own = json_deep_copy(setup);
    json_object_update(own,
                       json_object_get(json_object_get(setup, "bindings"), binding_words[which]));
    if (!table[which]->open(own, error))
        return false;
    self->opened[which] = *table[which];
    self->opened[which].call = watched_calls[which];
    self->opened[which].about = bindings[which];
    self->opened[which].reference = &self->opened[reference_of(which)];
    return true;
}

const binding_caller *callers_open(callers *self, const json_t *setup, binding_id which,
                                   GError **error) {
    bool opened = (library_path() || load(setup, error)) &&
                  open_one(self, setup, reference_of(which), error) &&
                  open_one(self, setup, which, error);
    return opened ? &self->opened[which] : NULL;
}

void callers_close(const callers *self) {
    FOR_EACH_BINDING (id)
        if (self->opened[id].close)
            self->opened[id].close();
}
