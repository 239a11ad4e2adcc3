#include "worker_parts.h"

#include "dynamic.h"
#include "identity.h"
#include "library.h"
#include "library_output.h"

#include <CL/cl_ext.h>
#include <string.h>

static json_t *taken(char *text) {
    json_t *string = channel_string(text);
    g_free(text);
    return string;
}

static shuffle_kind shuffles_of(cl_device_id device) {
    g_autofree char *extensions = opencl_device_text(device, CL_DEVICE_EXTENSIONS);
    if (!strstr(extensions, "cl_nv_device_attribute_query"))
        return strstr(extensions, "cl_intel_subgroups") ? SHUFFLES_INTEL : SHUFFLES_NONE;
    g_autofree char *architecture = g_strdup_printf(
        "SM%u.0", (unsigned)opencl_device_number(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV));
    identity same = identity_of("GPU", "NVIDIA", architecture, NULL);
    return identity_shuffles(&same);
}

static json_t *describe_device(cl_platform_id platform, cl_device_id device, guint platform_index,
                               guint index) {
    cl_ulong type = opencl_device_number(device, CL_DEVICE_TYPE);
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const precision *each = precisions; each < precisions + PRECISION_COUNT; each++)
        if (opencl_supports(device, each))
            g_string_append(letters, each->letter);
    return json_pack(
        "{si si so so so ss ss sI sI sI si}", "platform", platform_index, "device", index, "name",
        taken(opencl_device_text(device, CL_DEVICE_NAME)), "platform_name",
        taken(opencl_platform_text(platform, CL_PLATFORM_NAME)), "driver",
        taken(opencl_device_text(device, CL_DRIVER_VERSION)),
        /* A simulator claims every type at once. */
        "type",
        type & CL_DEVICE_TYPE_CPU   ? "CPU"
        : type & CL_DEVICE_TYPE_GPU ? "GPU"
                                    : "accelerator",
        "precisions", letters->str, "memory",
        (json_int_t)opencl_device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE), "most_work_items",
        (json_int_t)opencl_device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), "local_memory",
        (json_int_t)opencl_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE), "shuffles",
        shuffles_of(device));
}

/* False if an earlier worker died at this platform or device, "P" or "P:D". Otherwise the
   supervisor is told whom to blame if this one does. */
static bool may_ask(const json_t *request, const char *where) {
    if (json_object_get(json_object_get(request, "avoid"), where))
        return false;
    g_autoptr(json_t) message = json_pack("{s{ss}}", "fallback", "died_at", where);
    channel_tell_parent(message);
    return true;
}

static void describe_platform(json_t *list, const json_t *request, cl_platform_id platform,
                              guint index) {
    g_autoptr(GPtrArray) devices =
        may_ask(request, phrase("%u", index)) ? opencl_devices(platform) : NULL;
    for (guint j = 0; j < (devices ? devices->len : 1); j++)
        json_array_append_new(
            list, devices && may_ask(request, phrase("%u:%u", index, j))
                      ? describe_device(platform, devices->pdata[j], index, j)
                      : json_pack("{si si sb}", "platform", index, "device", j, "broken", true));
}

json_t *describe_devices(const json_t *request) {
    json_t *list = json_array();
    g_autoptr(GPtrArray) platforms = opencl_platforms();
    for (guint i = 0; i < platforms->len; i++)
        describe_platform(list, request, platforms->pdata[i], i);
    return json_pack("{si so}", "platforms", platforms->len, "devices", list);
}

/* Calling a function with other types than it has could do anything. */
static json_t *functions_declared_differently(void) {
    json_t *differing = json_array();
    for (size_t i = 0; library_header() && i < function_count(); i++) {
        const char *declared =
            g_hash_table_lookup(library_header()->functions, function_at(i)->symbol);
        g_autofree char *ours = function_signature(function_at(i));
        if (!declared || g_str_equal(declared, ours))
            continue;
        const char *names = " \\w+(?=,|$)";
        g_autofree char *their_types = text_substitute(declared, names, ""),
                        *our_types = text_substitute(ours, names, "");
        if (!g_str_equal(their_types, our_types))
            json_array_append_new(differing, json_string(function_at(i)->name));
    }
    return differing;
}

json_t *describe_loaded(const binding_caller *via) {
    json_t *answer =
        json_pack("{so so so so}", "library", channel_string(library_path()), "core",
                  taken(library_core_path()), "header", channel_string(library_header_path()),
                  "declared_differently", functions_declared_differently());
    json_object_set_new(answer, "loader",
                        taken(dynamic_file_of(dynamic_next_symbol("clGetPlatformIDs"))));
    json_object_set_new(answer, "output_watched", json_boolean(library_output_is_watched()));
    if (via->describe)
        via->describe(answer);
    return answer;
}
