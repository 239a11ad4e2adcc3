#include "worker_parts.h"

#include "device_parameters.h"
#include "staged_call.h"

#include <CL/cl_ext.h>
#include <string.h>

json_t *parameters_of_function(const binding_caller *via, const device_queue *where,
                               const function *called) {
    g_autoptr(outcome) ignored = outcome_new();
    blas_case call = case_smallest(called);
    g_autoptr(staged_call) staged =
        where && via->has(called) ? staged_call_new(via, where, &call, ignored) : NULL;
    if (!staged)
        return json_pack("{sn}", "defines");
    staged->meddling.withhold_programs = true;
    staged_call_make(staged, where->queue);
    clFinish(where->queue);
    return json_pack("{ss ss sb}", "defines", staged->trace.parameters->str, "program",
                     staged->trace.withheld_source, "unseen",
                     staged->returned.status == 0 && staged->trace.commands->len == 0);
}

/* As CLBlast looks it up: AMD's drivers give the architecture as the name, and PoCL a prefix. */
static char *name_in_database(cl_device_id device) {
    g_autofree char *extensions = opencl_device_text(device, CL_DEVICE_EXTENSIONS);
    GString *name = g_string_new(NULL);
    g_autofree char *given = opencl_device_text(
        device, strstr(extensions, "cl_amd_device_attribute_query") ? CL_DEVICE_BOARD_NAME_AMD
                                                                    : CL_DEVICE_NAME);
    g_string_replace(g_string_assign(name, given), "pthread-", "", 1);
    return g_string_free(name, false);
}

json_t *parameters_are_tuned(cl_device_id device, const function *called, const char *defines) {
    g_autoptr(device_parameters) shown = device_parameters_new();
    device_parameters_learn(shown, called, defines);
    const tuning_set *set = device_parameters_of(shown, kernel_find("Xgemm"), called->precision);
    g_autofree char *name = name_in_database(device);
    const device_database *database = set ? database_of_library() : NULL;
    return json_pack("{so}", "tuned",
                     database ? json_boolean(device_database_has(database, name, set))
                              : json_null());
}
