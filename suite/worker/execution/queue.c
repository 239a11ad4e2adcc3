#include "queue.h"

#include "arena.h"
#include "disguise.h"

#include <CL/cl_ext.h>
#include <string.h>

GPtrArray *opencl_platforms(void) {
    GPtrArray *platforms = g_ptr_array_new();
    cl_uint count = 0;
    if (clGetPlatformIDs(0, NULL, &count) == CL_SUCCESS && count) {
        g_ptr_array_set_size(platforms, (gint)count);
        if (clGetPlatformIDs(count, (cl_platform_id *)platforms->pdata, NULL) != CL_SUCCESS)
            g_ptr_array_set_size(platforms, 0);
    }
    return platforms;
}

GPtrArray *opencl_devices(cl_platform_id platform) {
    GPtrArray *devices = g_ptr_array_new();
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) == CL_SUCCESS && count) {
        g_ptr_array_set_size(devices, (gint)count);
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, (cl_device_id *)devices->pdata,
                           NULL) != CL_SUCCESS)
            g_ptr_array_set_size(devices, 0);
    }
    return devices;
}

cl_platform_id opencl_platform_of(cl_device_id device) {
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    return platform;
}

char *opencl_platform_text(cl_platform_id platform, cl_platform_info which) {
    size_t size = 0;
    clGetPlatformInfo(platform, which, 0, NULL, &size);
    char *text = g_malloc0(size + 1);
    clGetPlatformInfo(platform, which, size, text, NULL);
    return g_strstrip(text);
}

char *opencl_device_text(cl_device_id device, cl_device_info which) {
    size_t size = 0;
    disguise_true_info(device, which, 0, NULL, &size);
    char *text = g_malloc0(size + 1);
    disguise_true_info(device, which, size, text, NULL);
    return g_strstrip(text);
}

cl_ulong opencl_device_number(cl_device_id device, cl_device_info which) {
    union {
        cl_ulong wide;
        cl_uint narrow;
    } value = {0};
    size_t size = 0;
    if (disguise_true_info(device, which, sizeof value, &value, &size) != CL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

/* A simulator claims to be every type of device. */
bool opencl_runs_on_host(cl_device_id device) {
    return (opencl_device_number(device, CL_DEVICE_TYPE) & ~(cl_ulong)CL_DEVICE_TYPE_DEFAULT) ==
           CL_DEVICE_TYPE_CPU;
}

bool opencl_supports(cl_device_id device, const precision *type) {
    if (type->component_size == sizeof(float))
        return true;
    g_autofree char *text = opencl_device_text(device, CL_DEVICE_EXTENSIONS);
    return strstr(text, type->id == PRECISION_H ? "cl_khr_fp16" : "cl_khr_fp64") != NULL;
}

bool opencl_uses_mad(const char *vendor, cl_device_type type) {
    static const char *const vendors[] = {"AMD", "Advanced Micro Devices, Inc.", "QUALCOMM", NULL};
    const char *options = g_getenv("CLBLAST_BUILD_OPTIONS");
    return (type == CL_DEVICE_TYPE_GPU && g_strv_contains(vendors, vendor)) ||
           (options && strstr(options, "-DUSE_CL_MAD=1"));
}

/* In the embedded profile and before OpenCL 2.0, `mad` may give any value. No result could be
   judged by that, so it is allowed what hardware does: to truncate, and to flush denormals. */
arithmetic opencl_arithmetic_of(cl_device_fp_config config, const char *profile,
                                const char *version, bool uses_mad) {
    bool embedded = g_str_equal(profile, "EMBEDDED_PROFILE"),
         loose_mad = (embedded || g_str_has_prefix(version, "OpenCL 1.")) && uses_mad;
    return (arithmetic){.flushes_denormals = loose_mad || !(config & CL_FP_DENORM),
                        .rounds_to_zero = loose_mad || !(config & CL_FP_ROUND_TO_NEAREST),
                        .embedded = embedded,
                        .lacks_infinity = !(config & CL_FP_INF_NAN)};
}

arithmetic opencl_arithmetic(cl_device_id device, const precision *type) {
    cl_device_fp_config config = opencl_device_number(
        device, type->id == PRECISION_H                 ? CL_DEVICE_HALF_FP_CONFIG
                : type->component_size == sizeof(float) ? CL_DEVICE_SINGLE_FP_CONFIG
                                                        : CL_DEVICE_DOUBLE_FP_CONFIG);
    g_autofree char *profile = opencl_device_text(device, CL_DEVICE_PROFILE),
                    *version = opencl_device_text(device, CL_DEVICE_VERSION);
    /* CLBlast decides by what it is told of the device, which may be a disguise. */
    char vendor[256] = "";
    cl_device_type told = 0;
    clGetDeviceInfo(device, CL_DEVICE_VENDOR, sizeof vendor, vendor, NULL);
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof told, &told, NULL);
    return opencl_arithmetic_of(config, profile, version, opencl_uses_mad(vendor, told));
}

bool opencl_check(cl_int status, const char *call, outcome *result) {
    if (status == CL_SUCCESS)
        return true;
    outcome_fail(result, FAILURE_DRIVER, call, "%s failed with OpenCL error %d", call, status);
    result->spoiled = true;
    return false;
}

cl_context opencl_context(const cl_device_id *devices, size_t count, outcome *result) {
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(NULL, (cl_uint)count, devices, NULL, NULL, &status);
    return opencl_check(status, "clCreateContext", result) ? context : NULL;
}

bool queue_open(device_queue *self, cl_device_id device, cl_context context,
                cl_command_queue_properties properties, outcome *result) {
    *self = (device_queue){0};
    if (!device)
        return true;
    if (context)
        clRetainContext(context);
    *self = (device_queue){.device = device,
                           .context = context ? context : opencl_context(&device, 1, result)};
    if (!self->context)
        return false;
    cl_int status = CL_SUCCESS;
    self->queue = clCreateCommandQueue(self->context, device, properties, &status);
    return opencl_check(status, "clCreateCommandQueue", result);
}

bool queue_finish(cl_command_queue queue, outcome *result) {
    return !queue || opencl_check(clFinish(queue), "clFinish", result);
}

void queue_close(device_queue *self) {
    g_clear_pointer(&self->arena, arena_free);
    if (self->queue)
        clReleaseCommandQueue(self->queue);
    if (self->context)
        clReleaseContext(self->context);
    *self = (device_queue){0};
}
