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
        where && via->has(called) ? staged_call_new_blank(via, where, &call, ignored) : NULL;
    if (!staged)
        return json_pack("{sn}", "defines");
    staged->meddling.withhold_programs = true;
    staged_call_make(staged, where->queue);
    clFinish(where->queue);
    return json_pack("{ss ss sb sb}", "defines", staged->trace.parameters->str, "program",
                     staged->trace.withheld_source, "printed", staged->trace.printed_before_program,
                     "unseen", staged->returned.status == 0 && staged->trace.commands->len == 0);
}

static const char *type_of(cl_device_id device) {
    cl_ulong type = opencl_device_number(device, CL_DEVICE_TYPE);
    return type == CL_DEVICE_TYPE_GPU           ? "GPU"
           : type == CL_DEVICE_TYPE_CPU         ? "CPU"
           : type == CL_DEVICE_TYPE_ACCELERATOR ? "accelerator"
                                                : IDENTITY_ANY;
}

static char *compute_capability(cl_device_id device) {
    cl_uint major = 0, minor = 0;
    clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major, &major, NULL);
    clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, sizeof minor, &minor, NULL);
    return g_strdup_printf("SM%u.%u", major, minor);
}

/* AMD's drivers give the architecture as the name, and Qualcomm's as the version of OpenCL C. */
static identity identity_in_database(cl_device_id device) {
    g_autofree char *extensions = opencl_device_text(device, CL_DEVICE_EXTENSIONS),
                    *vendor = opencl_device_text(device, CL_DEVICE_VENDOR);
    bool amd = strstr(extensions, "cl_amd_device_attribute_query") != NULL,
         adreno = g_str_equal(vendor, "QUALCOMM") && g_str_equal(type_of(device), "GPU");
    g_autofree char *name =
        opencl_device_text(device, amd ? CL_DEVICE_BOARD_NAME_AMD : CL_DEVICE_NAME);
    g_autofree char *architecture =
        strstr(extensions, "cl_nv_device_attribute_query") ? compute_capability(device)
        : amd    ? opencl_device_text(device, CL_DEVICE_NAME)
        : adreno ? opencl_device_text(device, CL_DEVICE_OPENCL_C_VERSION)
                 : g_strdup("");
    return identity_looked_up(type_of(device), vendor, architecture, name);
}

json_t *parameters_identity(cl_device_id device) {
    identity who = identity_in_database(device);
    return json_pack("{s[oooo]}", "identity", channel_string(who.type), channel_string(who.vendor),
                     channel_string(who.architecture), channel_string(who.name));
}

json_t *parameters_are_tuned(cl_device_id device, const function *called, const char *defines) {
    g_autoptr(device_parameters) shown = device_parameters_new();
    device_parameters_learn(shown, called, defines);
    const tuning_set *set = device_parameters_of(shown, kernel_find("Xgemm"), called->precision);
    const char *name = identity_in_database(device).name;
    const device_database *database = set ? database_of_library() : NULL;
    return json_pack("{so}", "tuned",
                     database ? json_boolean(device_database_has(database, name, set))
                              : json_null());
}
