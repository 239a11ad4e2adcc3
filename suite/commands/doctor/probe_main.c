/* The process in which the doctor opens what may crash or hang. probe.h has its protocol. */
#include "channel.h"
#include "dynamic.h"
#include "process.h"
#include "system.h"

#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HANDLES = 64, LONGEST_TEXT = 16384 };

static dynamic_library *loader;

/* It links no OpenCL, so that it starts where there is none. */
#define CL(name) (G_GNUC_EXTENSION(__typeof__(name) *) dynamic_symbol(loader, #name))

static json_t *refusal(const char *text) {
    return json_pack("{so}", "error", channel_string(text));
}

static const char *device_text(cl_device_id device, cl_device_info what) {
    char text[LONGEST_TEXT] = "";
    CL(clGetDeviceInfo)(device, what, sizeof text - 1, text, NULL);
    return g_intern_string(g_strstrip(text));
}

static json_t *describe_device(cl_device_id device) {
    cl_device_type type = 0;
    CL(clGetDeviceInfo)(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    const char *name = device_text(device, CL_DEVICE_NAME),
               *extensions = device_text(device, CL_DEVICE_EXTENSIONS);
    g_autofree char *precisions =
        g_strconcat("single", strstr(extensions, "cl_khr_fp64") ? ", double" : "",
                    strstr(extensions, "cl_khr_fp16") ? ", half" : "", NULL);
    return json_pack("{so ss ss}", "name", channel_string(name), "precisions", precisions, "type",
                     type & CL_DEVICE_TYPE_CPU   ? "CPU"
                     : type & CL_DEVICE_TYPE_GPU ? "GPU"
                                                 : "accelerator");
}

static cl_uint list_platforms(cl_platform_id *platforms) {
    cl_uint count = 0;
    return CL(clGetPlatformIDs)(MOST_HANDLES, platforms, &count) ? 0 : MIN(count, MOST_HANDLES);
}

static cl_uint list_devices(cl_platform_id platform, cl_device_id *devices) {
    cl_uint count = 0;
    return CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, MOST_HANDLES, devices, &count)
               ? 0
               : MIN(count, MOST_HANDLES);
}

static json_t *describe_platforms(void) {
    json_t *list = json_array();
    cl_platform_id platforms[MOST_HANDLES];
    for (cl_uint i = 0, count = list_platforms(platforms); i < count; i++) {
        char name[LONGEST_TEXT] = "";
        CL(clGetPlatformInfo)(platforms[i], CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
        json_t *described = json_array();
        cl_device_id devices[MOST_HANDLES];
        for (cl_uint j = 0, found = list_devices(platforms[i], devices); j < found; j++)
            json_array_append_new(described, describe_device(devices[j]));
        json_array_append_new(
            list, json_pack("{so so}", "name", channel_string(name), "devices", described));
    }
    return list;
}

/* Each step is named, and is the last if it fails. The process ends without releasing anything. */
#define STEP(name, ...)                                                                            \
    __VA_ARGS__;                                                                                   \
    if (status != CL_SUCCESS)                                                                      \
    return g_strdup_printf("%s returned %d%s%.400s", name, status, *log ? ": " : "",               \
                           g_strchomp(log))

static char *run_kernel(cl_device_id device) {
    const char *source = "kernel void square(global int *x) { x[0] *= x[0]; }";
    char log[LONGEST_TEXT] = "";
    cl_int status = CL_SUCCESS, value = 7;
    STEP("clCreateContext",
         cl_context context = CL(clCreateContext)(NULL, 1, &device, NULL, NULL, &status));
    STEP("clCreateCommandQueue",
         cl_command_queue queue = CL(clCreateCommandQueue)(context, device, 0, &status));
    STEP("clCreateBuffer", cl_mem buffer = CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR,
                                                              sizeof value, &value, &status));
    STEP("clCreateProgramWithSource",
         cl_program program = CL(clCreateProgramWithSource)(context, 1, &source, NULL, &status));
    status = CL(clBuildProgram)(program, 1, &device, "", NULL, NULL);
    if (status != CL_SUCCESS)
        CL(clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
    STEP("clBuildProgram", (void)0);
    STEP("clCreateKernel", cl_kernel kernel = CL(clCreateKernel)(program, "square", &status));
    STEP("clSetKernelArg", status = CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &buffer));
    STEP("clEnqueueNDRangeKernel", status = CL(clEnqueueNDRangeKernel)(
                                       queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
    STEP("clEnqueueReadBuffer",
         status = CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL,
                                          NULL));
    return value == 49 ? NULL : g_strdup_printf("a kernel computed 7 * 7 as %d", value);
}

static json_t *try_device(size_t platform, size_t position) {
    cl_platform_id platforms[MOST_HANDLES];
    cl_device_id devices[MOST_HANDLES];
    if (platform >= list_platforms(platforms) ||
        position >= list_devices(platforms[platform], devices))
        return refusal("the device is no longer listed");
    g_autofree char *problem = run_kernel(devices[position]);
    return problem ? refusal(problem) : json_pack("{sb}", "ran", true);
}

static json_t *describe_library(dynamic_library *handle, const json_t *symbols) {
    json_t *missing = json_array();
    for (size_t i = 0; i < json_array_size(symbols); i++)
        if (!dynamic_symbol(handle, json_string_value(json_array_get(symbols, i))))
            json_array_append(missing, json_array_get(symbols, i));
    g_autofree char *path = dynamic_path(handle);
    return json_pack("{so so}", "path", channel_string(path), "missing", missing);
}

static json_t *try_scaling(dynamic_library *handle, const char *symbol) {
    void (*scale)(int, float, float *, int) = NULL;
    *(void **)&scale = dynamic_symbol(handle, symbol);
    float x[] = {1, 2, 3};
    if (scale)
        scale(G_N_ELEMENTS(x), 3, x, 1);
    return x[0] == 3 && x[1] == 6 && x[2] == 9
               ? json_pack("{sb}", "ran", true)
               : refusal(phrase("3 times (1, 2, 3) came out as (%g, %g, %g)", x[0], x[1], x[2]));
}

static json_t *answer(const json_t *request, char **libraries) {
    dynamic_library *last = NULL;
    g_autoptr(GError) error = NULL;
    /* A driver is opened lazily, as the ICD loader opens it. */
    unsigned mode = json_object_get(request, "symbols") ? 0 : DYNAMIC_LAZY;
    for (; *libraries; libraries++)
        if (!(last = dynamic_open(*libraries, mode, &error)))
            return refusal(error->message);
    const char *action = channel_text(request, "do");
    if (last && g_strcmp0(action, "open") == 0)
        return describe_library(last, json_object_get(request, "symbols"));
    if (last && g_strcmp0(action, "scale") == 0)
        return try_scaling(last, channel_text(request, "symbol"));
    loader = dynamic_open(text_or(channel_text(request, "loader"), SYSTEM_OPENCL), 0, &error);
    if (!loader)
        return refusal(error->message);
    if (g_strcmp0(action, "kernel") == 0)
        return try_device(channel_count(request, "platform"), channel_count(request, "device"));
    return json_pack("{so}", "platforms", describe_platforms());
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    g_autoptr(GString) received = g_string_new(NULL);
    g_autoptr(json_t) request = channel_adopt() ? channel_next_request(received) : NULL;
    if (request) {
        g_autoptr(json_t) reply = answer(request, process_begin(arguments) + 1);
        channel_tell_parent(reply);
        _Exit(0);
    }
    g_printerr("This program is started by clblast-conform doctor.\n");
    return 2;
}
