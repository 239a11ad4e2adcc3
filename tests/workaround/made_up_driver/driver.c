/* Gives an emitted file a made-up device, and prints the overrides that it asks for. The arguments
   are its CL_DEVICE_TYPE, vendor, extensions, name, and one more answer: the compute capability as
   two digits, the board's name, or the version of OpenCL C. The other files here do the same. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

CLBlastStatusCode clblast_apply_workarounds(cl_device_id device);

static char **answers;

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info which, size_t room, void *value,
                       size_t *size) {
    const char *text = answers[which == CL_DEVICE_VENDOR       ? 1
                               : which == CL_DEVICE_EXTENSIONS ? 2
                               : which == CL_DEVICE_NAME       ? 3
                                                               : 4];
    if (which == CL_DEVICE_TYPE)
        *(cl_device_type *)value = strtoul(answers[0], NULL, 10);
    else if (which == 0x4000 || which == 0x4001)
        *(cl_uint *)value = (cl_uint)(text[which - 0x4000] - '0');
    else if (value)
        memcpy(value, text, room);
    else
        *size = strlen(text) + 1;
    return device ? CL_INVALID_DEVICE : CL_SUCCESS;
}

CLBlastStatusCode CLBlastOverrideParameters(const cl_device_id device, const char *kernel,
                                            const CLBlastPrecision precision, const size_t count,
                                            const char **names, const size_t *values) {
    printf("%s %d", kernel, (int)precision);
    for (size_t i = 0; i < count; i++)
        printf(" %s=%zu", names[i], values[i]);
    puts("");
    return device ? CLBlastInvalidValue : CLBlastSuccess;
}

int main(int count, char **arguments) {
    for (answers = arguments + 1; answers < arguments + count; answers += 5) {
        if (clblast_apply_workarounds(NULL) != CLBlastSuccess)
            return 1;
        puts(".");
    }
    return 0;
}
