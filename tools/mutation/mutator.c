#include "mutator.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>

#define NEXT(name) (G_GNUC_EXTENSION(__typeof__(&name)) dlsym(RTLD_NEXT, #name))

/* A survey runs no kernel, so the driver compiles this in place of every program. */
#define EMPTY_KERNEL "empty"
static const char empty_source[] = "kernel void " EMPTY_KERNEL "(void) {}";

/* Each program's hash, and each kernel's line for the log. Only surveys use it, and they have one
   thread. */
static GHashTable *surveyed;

static cl_program survey_program(cl_context context, const char *text, cl_int *status) {
    char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_autofree char *path = g_strdup_printf("%s/%s.cl", g_getenv(MUTATOR_SURVEY), hash);
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    cl_program program =
        NEXT(clCreateProgramWithSource)(context, 1, (const char *[]){empty_source}, NULL, status);
    surveyed = surveyed ? surveyed : g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(surveyed, program, hash);
    return program;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++)
        g_string_append_len(source, strings[i], lengths && lengths[i] ? (gssize)lengths[i] : -1);
    if (g_getenv(MUTATOR_SURVEY))
        return survey_program(context, source->str, errcode_ret);
    if (g_getenv(MUTATOR_ORIGINAL))
        g_string_replace(source, g_getenv(MUTATOR_ORIGINAL), g_getenv(MUTATOR_MUTATED), 0);
    return NEXT(clCreateProgramWithSource)(context, 1, (const char *[]){source->str}, NULL,
                                           errcode_ret);
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret) {
    cl_kernel kernel =
        NEXT(clCreateKernel)(program, surveyed ? EMPTY_KERNEL : kernel_name, errcode_ret);
    if (surveyed)
        g_hash_table_insert(surveyed, kernel,
                            g_strdup_printf("%s %s\n",
                                            (char *)g_hash_table_lookup(surveyed, program),
                                            kernel_name));
    return kernel;
}

/* The cases of some tests follow the names of the kernels that are launched. */
cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    if (!surveyed || param_name != CL_KERNEL_FUNCTION_NAME || !param_value)
        return NEXT(clGetKernelInfo)(kernel, param_name, param_value_size, param_value,
                                     param_value_size_ret);
    g_strlcpy(param_value, strchr(g_hash_table_lookup(surveyed, kernel), ' ') + 1,
              param_value_size);
    g_strchomp(param_value);
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value) {
    return surveyed ? CL_SUCCESS : NEXT(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    if (!surveyed)
        return NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                            global_work_size, local_work_size,
                                            num_events_in_wait_list, event_wait_list, event);
    g_autofree char *path = g_strconcat(g_getenv(MUTATOR_SURVEY), "/launches", NULL);
    FILE *log = fopen(path, "ae");
    if (log) {
        fputs(g_hash_table_lookup(surveyed, kernel), log);
        fclose(log);
    }
    return NEXT(clEnqueueMarkerWithWaitList)(command_queue, num_events_in_wait_list,
                                             event_wait_list, event);
}
