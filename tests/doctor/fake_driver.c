/* An OpenCL driver that lists things and can do nothing. FAKE_DRIVER is "crash", "hang", or a
   letter for each platform: c has a CPU, d has two, g has a GPU, x has one whose use crashes, q one
   that crashes when asked its name, k has a GPU if the file FAKE_DEVICE_FILE can be opened, and r
   is Rusticl, with a GPU if RUSTICL_ENABLE is set. */
#include <CL/cl_icd.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct _cl_platform_id {
    const cl_icd_dispatch *dispatch;
    char kind;
};

static cl_int give(const void *value, size_t size, size_t room, void *to, size_t *given) {
    if (to && room < size)
        return CL_INVALID_VALUE;
    if (to)
        memcpy(to, value, size);
    if (given)
        *given = size;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name,
                         size_t param_value_size, void *param_value, size_t *param_value_size_ret) {
    const char *text = param_name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : param_name == CL_PLATFORM_VERSION  ? "OpenCL 1.2"
                       : platform->kind == 'r'              ? "rusticl"
                       : strchr("cd", platform->kind)       ? "Fake CPU platform"
                                                            : "Fake GPU platform";
    return give(text, strlen(text) + 1, param_value_size, param_value, param_value_size_ret);
}

static cl_device_type type_of(cl_platform_id platform) {
    return strchr("cd", platform->kind) ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
}

static bool is_enabled(cl_platform_id platform) {
    const char *file = getenv("FAKE_DEVICE_FILE");
    return platform->kind == 'k' ? file && access(file, R_OK | W_OK) == 0
                                 : platform->kind != 'r' || getenv("RUSTICL_ENABLE");
}

/* A platform serves as its own device. */
static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                          cl_device_id *devices, cl_uint *count) {
    bool present = type & type_of(platform) && is_enabled(platform);
    cl_uint number = !present ? 0 : platform->kind == 'd' ? 2 : 1;
    if (count)
        *count = number;
    for (cl_uint i = 0; i < number && i < room; i++)
        devices[i] = (cl_device_id)platform;
    return present ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int get_device_info(cl_device_id device, cl_device_info what, size_t room, void *to,
                              size_t *given) {
    static const char name[] = "Fake <&> \033[31mdevice";
    if (((cl_platform_id)device)->kind == 'q')
        raise(SIGABRT);
    if (what == CL_DEVICE_PLATFORM)
        return give(&device, sizeof(cl_device_id), room, to, given);
    cl_device_type type = type_of((cl_platform_id)device);
    return what == CL_DEVICE_TYPE ? give(&type, sizeof type, room, to, given)
                                  : give(name, sizeof name, room, to, given);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *status) {
    (void)properties, (void)count, (void)notify, (void)data;
    if (((cl_platform_id)devices[0])->kind == 'x')
        raise(SIGABRT);
    *status = CL_DEVICE_NOT_AVAILABLE;
    return NULL;
}

cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id *platforms,
                              cl_uint *num_platforms) {
    static const cl_icd_dispatch dispatch = {.clGetPlatformInfo = clGetPlatformInfo,
                                             .clGetDeviceIDs = get_devices,
                                             .clGetDeviceInfo = get_device_info,
                                             .clCreateContext = create_context};
    static struct _cl_platform_id all[4];
    const char *kinds = getenv("FAKE_DRIVER");
    kinds = kinds ? kinds : "g";
    if (strcmp(kinds, "crash") == 0)
        raise(SIGABRT);
    while (strcmp(kinds, "hang") == 0)
        pause();
    cl_uint count = (cl_uint)strnlen(kinds, sizeof all / sizeof *all);
    for (cl_uint i = 0; i < count && i < num_entries; i++) {
        all[i] = (struct _cl_platform_id){&dispatch, kinds[i]};
        platforms[i] = &all[i];
    }
    if (num_platforms)
        *num_platforms = count;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *func_name) {
    return strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? __extension__(void *)
                                                                  clIcdGetPlatformIDsKHR
           : strcmp(func_name, "clGetPlatformInfo") == 0 ? __extension__(void *) clGetPlatformInfo
                                                         : NULL;
}
