#include "device_parameters.h"

struct device_parameters {
    GArray *sets; /* tuning_set */
};

device_parameters *device_parameters_new(void) {
    device_parameters *self = g_new(device_parameters, 1);
    self->sets = g_array_new(false, false, sizeof(tuning_set));
    return self;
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

/* Kernels of different programs share names such as WGS1, so each is read from its own. */
void device_parameters_learn(device_parameters *self, const function *called, const char *defines) {
    FOR_EACH_KERNEL (kernel) {
        if (!kernel_is_sample(kernel->sample, called, true))
            continue;
        g_autofree char *text = g_strdelimit(g_strconcat(kernel->name, defines, NULL), " ", ',');
        g_autoptr(GPtrArray) overrides = case_overrides(&(blas_case){.tuning = text});
        tuning_set set;
        if (!tuning_set_from_override(overrides->pdata[0], &set) || !tuning_set_check(&set, NULL))
            continue;
        set.precision = called->precision;
        g_array_append_val(self->sets, set);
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
