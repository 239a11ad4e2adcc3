#include "disguise.h"

#include "interposer_parts.h"
#include "names.h"

#include <CL/cl_ext.h>
#include <string.h>

#define NVIDIA_QUERIES "cl_nv_device_attribute_query"
#define AMD_QUERIES "cl_amd_device_attribute_query"
#define INTEL_SHUFFLES "cl_intel_subgroups"
#define UNLISTED "unlisted"

enum { NEWEST_COMPUTE_CAPABILITY = 99 };

static struct {
    cl_device_id device;
    bool with_shuffles;
    identity who;
    /* The extension through which the library asks for the architecture, or "". */
    const char *queries;
    cl_uint major, minor;
} worn;

static bool is_any(const char *part) {
    return g_str_equal(part, IDENTITY_ANY);
}

/* Qualcomm's architecture is the version of OpenCL C. AMD's way can tell any other. */
void disguise_put_on(cl_device_id device, const identity *who, bool with_shuffles) {
    worn.device = device;
    worn.with_shuffles = with_shuffles;
    worn.who = *who;
    worn.major = NEWEST_COMPUTE_CAPABILITY;
    if (identity_compute_capability(who, &worn.major, &worn.minor) ||
        g_str_equal(who->vendor, "NVIDIA"))
        worn.queries = NVIDIA_QUERIES;
    else
        worn.queries =
            is_any(who->architecture) || g_str_equal(who->vendor, "QUALCOMM") ? "" : AMD_QUERIES;
}

bool disguise_is_on(void) {
    return worn.device != NULL;
}

cl_int disguise_true_info(cl_device_id device, cl_device_info which, size_t room, void *value,
                          size_t *size) {
    return FORWARD(clGetDeviceInfo, device, which, room, value, size);
}

static const char *or_unlisted(const char *part) {
    return is_any(part) ? UNLISTED : part;
}

static char *extensions(cl_device_id device) {
    size_t size = 0;
    disguise_true_info(device, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
    g_autofree char *real = g_malloc0(size + 1);
    disguise_true_info(device, CL_DEVICE_EXTENSIONS, size, real, NULL);
    g_auto(GStrv) names = names_split(real, " ");
    GString *text = g_string_new(worn.queries);
    for (char **name = names; *name; name++)
        if (!g_str_equal(*name, NVIDIA_QUERIES) && !g_str_equal(*name, AMD_QUERIES) &&
            (worn.with_shuffles || !g_str_has_prefix(*name, INTEL_SHUFFLES)))
            g_string_append_printf(text, " %s", *name);
    return g_string_free(text, false);
}

static GBytes *text_answer(const char *text) {
    return g_bytes_new(text, strlen(text) + 1);
}

static cl_device_type type_number(const char *type) {
    return g_str_equal(type, "CPU")           ? CL_DEVICE_TYPE_CPU
           : g_str_equal(type, "accelerator") ? CL_DEVICE_TYPE_ACCELERATOR
                                              : CL_DEVICE_TYPE_GPU;
}

/* NULL where the real device answers. */
static GBytes *answer_to(cl_device_id device, cl_device_info which) {
    const identity *who = &worn.who;
    switch (which) {
    case CL_DEVICE_TYPE:
        return g_bytes_new(&(cl_device_type){type_number(who->type)}, sizeof(cl_device_type));
    case CL_DEVICE_VENDOR:
        return text_answer(or_unlisted(who->vendor));
    case CL_DEVICE_NAME:
        return text_answer(g_str_equal(worn.queries, AMD_QUERIES) ? who->architecture
                                                                  : or_unlisted(who->name));
    case CL_DEVICE_BOARD_NAME_AMD:
        return text_answer(or_unlisted(who->name));
    case CL_DEVICE_OPENCL_C_VERSION:
        return g_str_has_prefix(who->architecture, "OpenCL C ") ? text_answer(who->architecture)
                                                                : NULL;
    case CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV:
        return g_bytes_new(&worn.major, sizeof worn.major);
    case CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV:
        return g_bytes_new(&worn.minor, sizeof worn.minor);
    case CL_DEVICE_EXTENSIONS: {
        g_autofree char *names = extensions(device);
        return text_answer(names);
    }
    default:
        return NULL;
    }
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    g_autoptr(GBytes) given = device && device == worn.device && !interposer_is_in_driver()
                                  ? answer_to(device, param_name)
                                  : NULL;
    if (!given)
        return disguise_true_info(device, param_name, param_value_size, param_value,
                                  param_value_size_ret);
    size_t length = g_bytes_get_size(given);
    if (param_value && param_value_size < length)
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, g_bytes_get_data(given, NULL), length);
    if (param_value_size_ret)
        *param_value_size_ret = length;
    return CL_SUCCESS;
}

/* The library switches NVIDIA's shuffles on by the vendor's name alone. */
char *disguise_adapt_source(const char *source, size_t length) {
    if (!worn.device || worn.with_shuffles)
        return NULL;
    GString *text = g_string_new_len(source, (gssize)length);
    bool changed = g_string_replace(text, "\n#define USE_SUBGROUP_SHUFFLING 1\n",
                                    "\n#define USE_SUBGROUP_SHUFFLING 0\n", 1);
    return g_string_free(text, !changed);
}
