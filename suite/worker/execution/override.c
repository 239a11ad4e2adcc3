#include "override.h"

#include "interposer.h"
#include "status_check.h"
#include "tuning_sets.h"

#include <string.h>

void override_values(const case_override *override, cl_device_id device, const precision *type,
                     call_value *values) {
    size_t count = override->names->len;
    values[0] = (call_value){.pointer = device};
    values[1] = (call_value){.pointer = override->kernel};
    values[2] = (call_value){(size_t)type->code};
    values[3] = (call_value){count};
    values[4] = (call_value){.pointer = override->names->pdata, .count = count};
    values[5] = (call_value){.pointer = override->values->data, .count = count};
}

static bool fits(cl_device_id device, const precision *type, const case_override *override,
                 outcome *result) {
    tuning_set set;
    if (!tuning_set_from_override(override, &set))
        return true;
    g_autofree char *excess =
        tuning_set_excess(&set, type, opencl_device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                          opencl_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE));
    if (excess)
        outcome_skip(result, "%s", excess);
    result->skips_test = result->skipped != NULL;
    return !result->skipped;
}

bool override_call(const binding_caller *via, cl_device_id device, const precision *type,
                   const case_override *override, outcome *result) {
    const function *overrider = function_find("overrideparameters");
    call_value values[MAX_ARGUMENTS];
    override_values(override, device, type, values);
    call_result returned = via->call(overrider, values, NULL);
    g_autofree char *exception = returned.exception;
    return status_expect(&returned, 0, overrider->symbol, result);
}

bool override_apply(const binding_caller *via, cl_device_id device, const blas_case *call,
                    outcome *result) {
    /* Overriding again would only make the library search its database again. */
    static struct {
        const binding_caller *via;
        cl_device_id device;
        const char *tuning;
        const precision *type;
    } applied;
    const precision *type = call->function->precision;
    if (!call->tuning || (applied.via == via && applied.device == device &&
                          applied.tuning == call->tuning && applied.type == type))
        return true;
    const function *overrider = function_find("overrideparameters");
    if (!via->has(overrider)) {
        outcome_skip(result, "the binding lacks %s", overrider->symbol);
        return false;
    }
    g_autoptr(GPtrArray) overrides = case_overrides(call);
    applied.tuning = NULL;
    for (guint i = 0; i < overrides->len; i++) {
        if (!fits(device, type, overrides->pdata[i], result) ||
            !override_call(via, device, type, overrides->pdata[i], result))
            return false;
    }
    applied.via = via;
    applied.device = device;
    applied.tuning = call->tuning;
    applied.type = type;
    return true;
}

void override_verify(const blas_case *call, outcome *result) {
    if (!result->parameters || !*result->parameters)
        return;
    const char *options = interposer_build_options();
    g_autofree char *wanted = case_build_options(call->define);
    if (wanted && !(options && strstr(options, wanted)))
        outcome_fail(result, FAILURE_MISMATCH, call->define,
                     "CLBLAST_BUILD_OPTIONS did not reach the kernel compiler");
    g_autofree char *built = g_strconcat(result->parameters, " ", NULL);
    g_autoptr(GPtrArray) overrides = case_overrides(call);
    for (guint i = 0; i < overrides->len; i++) {
        const case_override *override = overrides->pdata[i];
        /* Kernels of different programs share names such as WGS1. */
        if (!routine_runs_kernel(call->function->routine, override->kernel))
            continue;
        for (guint j = 0; j < override->names->len; j++) {
            const char *name = override->names->pdata[j];
            g_autofree char *any = g_strconcat(" ", name, "=", NULL);
            g_autofree char *asked =
                g_strdup_printf("%s%zu ", any, g_array_index(override->values, size_t, j));
            if (strstr(built, any) && !strstr(built, asked)) {
                outcome_fail(result, FAILURE_MISMATCH, override->kernel,
                             "the override of %s had no effect: the kernels were not built with%s",
                             override->kernel, asked);
                return;
            }
        }
    }
}
