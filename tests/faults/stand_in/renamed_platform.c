/* Preloaded, it gives every platform NVIDIA's name, and calls every device a GPU. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <string.h>

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name,
                         size_t param_value_size, void *param_value, size_t *param_value_size_ret) {
    static const char name[] = "NVIDIA CUDA";
    if (param_name != CL_PLATFORM_NAME) {
        __typeof__(&clGetPlatformInfo) next = NULL;
        *(void **)&next = dlsym(RTLD_NEXT, "clGetPlatformInfo");
        return next(platform, param_name, param_value_size, param_value, param_value_size_ret);
    }
    if (param_value && param_value_size < sizeof name)
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, name, sizeof name);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof name;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    __typeof__(&clGetDeviceInfo) next = NULL;
    *(void **)&next = dlsym(RTLD_NEXT, "clGetDeviceInfo");
    cl_int status = next(device, param_name, param_value_size, param_value, param_value_size_ret);
    if (status == CL_SUCCESS && param_name == CL_DEVICE_TYPE && param_value)
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    return status;
}
