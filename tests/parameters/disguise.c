/* A stand-in for other devices. Preloaded, it answers the queries by which CLBlast looks a device
   up, as DISGUISE="VENDOR|NAME|OPENCL C VERSION" says, so that the real library picks that GPU's
   entry. MOST_WORK_ITEMS, SINGLE_FP_CONFIG and PROFILE replace the answers of those names. With
   SLOW_BUILD=SECONDS, each build takes that much longer. With FATAL_BUILD, a build calls exit, and
   a destructor then hangs. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define NEXT(name) (G_GNUC_EXTENSION(__typeof__(&name)) dlsym(RTLD_NEXT, #name))

static cl_int answer(const void *bytes, size_t length, size_t room, void *value, size_t *size) {
    if (value && room < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, bytes, length);
    if (size)
        *size = length;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    static const cl_device_info texts[] = {CL_DEVICE_VENDOR, CL_DEVICE_NAME,
                                           CL_DEVICE_OPENCL_C_VERSION};
    const char *disguise = g_getenv("DISGUISE");
    g_auto(GStrv) parts = g_strsplit(disguise ? disguise : "", "|", G_N_ELEMENTS(texts));
    for (size_t i = 0; i < G_N_ELEMENTS(texts) && parts[i]; i++)
        if (param_name == texts[i])
            return answer(parts[i], strlen(parts[i]) + 1, param_value_size, param_value,
                          param_value_size_ret);
    if (disguise && param_name == CL_DEVICE_TYPE)
        return answer(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type),
                      param_value_size, param_value, param_value_size_ret);
    const char *text = param_name == CL_DEVICE_PROFILE ? g_getenv("PROFILE") : NULL,
               *number = param_name == CL_DEVICE_MAX_WORK_GROUP_SIZE ? g_getenv("MOST_WORK_ITEMS")
                         : param_name == CL_DEVICE_SINGLE_FP_CONFIG  ? g_getenv("SINGLE_FP_CONFIG")
                                                                     : NULL;
    if (text)
        return answer(text, strlen(text) + 1, param_value_size, param_value, param_value_size_ret);
    if (number)
        return answer(&(cl_ulong){g_ascii_strtoull(number, NULL, 0)}, sizeof(cl_ulong),
                      param_value_size, param_value, param_value_size_ret);
    return NEXT(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                 param_value_size_ret);
}

static gboolean build_is_locked;

__attribute__((destructor)) static void release_programs(void) {
    if (build_is_locked)
        g_usleep(1000UL * G_USEC_PER_SEC);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data) {
    build_is_locked = g_getenv("FATAL_BUILD") != NULL;
    if (build_is_locked)
        exit(EXIT_FAILURE);
    const char *seconds = g_getenv("SLOW_BUILD");
    if (seconds)
        g_usleep(g_ascii_strtoull(seconds, NULL, 10) * G_USEC_PER_SEC);
    return NEXT(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data);
}
