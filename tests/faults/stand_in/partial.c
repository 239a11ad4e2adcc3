/* A CLBlast of one routine, on which CLBlastFillCache is cheap to test. It opens the real library
   privately, so that none of the others can be found through it. */
#include "stand_in.h"

static void *private_symbol(const char *name) {
    return dlsym(dlopen(REAL_LIBRARY, RTLD_NOW | RTLD_LOCAL), name);
}

#define PRIVATE(name) (G_GNUC_EXTENSION(__typeof__(&name)) private_symbol(#name))

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, VECTOR(x), VECTOR(y), QUEUE) {
    return PRIVATE(CLBlastSaxpy)(n, alpha, PASS_VECTOR(x), PASS_VECTOR(y), queue, event);
}

CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char *kernel_name,
                                            CLBlastPrecision precision, size_t num_parameters,
                                            const char **parameters_names,
                                            const size_t *parameters_values) {
    return PRIVATE(CLBlastOverrideParameters)(device, kernel_name, precision, num_parameters,
                                              parameters_names, parameters_values);
}

CLBlastStatusCode CLBlastClearCache(void) {
    return PRIVATE(CLBlastClearCache)();
}

CLBlastStatusCode CLBlastFillCache(cl_device_id device) {
    if (g_strcmp0(g_getenv("FAULT"), "fills_nothing") == 0)
        return CLBlastSuccess;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    /* CLBlast builds a routine's program before it looks at the arguments. */
    CLBlastSaxpy(0, 1, NULL, 0, 1, NULL, 0, 1, &queue, NULL);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return CLBlastSuccess;
}
