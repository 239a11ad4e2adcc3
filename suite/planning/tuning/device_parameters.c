#include "device_parameters.h"

#include <string.h>

struct device_parameters {
    GArray *sets; /* tuning_set */
    const char *macros;
};

device_parameters *device_parameters_new(void) {
    return NEW(device_parameters, g_array_new(false, false, sizeof(tuning_set)));
}

void device_parameters_free(device_parameters *self) {
    g_array_unref(self->sets);
    g_free(self);
}

bool device_parameters_shown_by(const function *called) {
    FOR_EACH_KERNEL (kernel)
        if (kernel_is_sample(kernel->sample, called, true))
            return true;
    return false;
}

void device_parameters_add(device_parameters *self, const tuning_set *set) {
    g_array_append_vals(self->sets, set, 1);
}

static const char *vendor_macros_in(const char *defines) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (const tuning_set *path = tuning_vendor_paths; path->define; path++)
        if (strstr(defines, phrase(" %s=1", path->define)))
            text_join(list, ",", "%s", path->define);
    return list->len ? g_intern_string(list->str) : NULL;
}

/* Kernels of different programs share names such as WGS1, so each is read from its own. */
void device_parameters_learn(device_parameters *self, const function *called, const char *defines) {
    if (!self->macros)
        self->macros = vendor_macros_in(defines);
    FOR_EACH_KERNEL (kernel) {
        tuning_set set;
        if (!kernel_is_sample(kernel->sample, called, true) ||
            !tuning_set_from_defines(kernel, defines, &set))
            continue;
        set.precision = called->precision;
        device_parameters_add(self, &set);
    }
}

const tuning_set *device_parameters_of(const device_parameters *self, const kernel_family *kernel,
                                       const precision *type) {
    for (guint i = 0; self && i < self->sets->len; i++) {
        const tuning_set *each = &g_array_index(self->sets, tuning_set, i);
        if (each->precision == type && g_str_equal(each->kernel->name, kernel->name))
            return each;
    }
    return NULL;
}

GPtrArray *device_parameters_for(const device_parameters *self, const function *called) {
    GPtrArray *sets = g_ptr_array_new();
    FOR_EACH_KERNEL (kernel) {
        const tuning_set *set = device_parameters_of(self, kernel, called->precision);
        if (set && routine_runs_kernel(called->routine, kernel->name))
            g_ptr_array_add(sets, (tuning_set *)set);
    }
    return sets;
}

blas_case device_parameters_written_into(const device_parameters *self, blas_case call) {
    g_autoptr(GPtrArray) sets = device_parameters_for(self, call.function);
    g_autoptr(GString) tuning = g_string_new(call.tuning);
    FOR_EACH_IN (const tuning_set, set, sets)
        if (!g_regex_match_simple(phrase("(^|;)%s:", set->kernel->name), tuning->str, 0, 0))
            text_join(tuning, ";", "%s", tuning_set_text(set));
    call.tuning = tuning->len ? g_intern_string(tuning->str) : NULL;
    if (!call.define)
        call.define = self->macros;
    return call;
}
