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

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    const char *text = answers[param_name == CL_DEVICE_VENDOR       ? 1
                               : param_name == CL_DEVICE_EXTENSIONS ? 2
                               : param_name == CL_DEVICE_NAME       ? 3
                                                                    : 4];
    if (param_name == CL_DEVICE_TYPE)
        *(cl_device_type *)param_value = strtoul(answers[0], NULL, 10);
    else if (param_name == 0x4000 || param_name == 0x4001)
        *(cl_uint *)param_value = (cl_uint)(text[param_name - 0x4000] - '0');
    else if (param_value)
        memcpy(param_value, text, param_value_size);
    else
        *param_value_size_ret = strlen(text) + 1;
    return device ? CL_INVALID_DEVICE : CL_SUCCESS;
}

CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char *kernel_name,
                                            const CLBlastPrecision precision,
                                            const size_t num_parameters,
                                            const char **parameters_names,
                                            const size_t *parameters_values) {
    printf("%s %d", kernel_name, (int)precision);
    for (size_t i = 0; i < num_parameters; i++)
        printf(" %s=%zu", parameters_names[i], parameters_values[i]);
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
