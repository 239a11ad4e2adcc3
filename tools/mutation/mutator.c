#include "mutator.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>

#define NEXT(name) (G_GNUC_EXTENSION(__typeof__(&name)) dlsym(RTLD_NEXT, #name))

/* Only surveys use it, and they have one thread. */
static GHashTable *hashes;

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++)
        g_string_append_len(source, strings[i], lengths && lengths[i] ? (gssize)lengths[i] : -1);
    if (g_getenv(MUTATOR_ORIGINAL))
        g_string_replace(source, g_getenv(MUTATOR_ORIGINAL), g_getenv(MUTATOR_MUTATED), 0);
    const char *text = source->str;
    cl_program program = NEXT(clCreateProgramWithSource)(context, 1, &text, NULL, errcode_ret);
    if (g_getenv(MUTATOR_SURVEY)) {
        char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
        g_autofree char *path = g_strdup_printf("%s/%s.cl", g_getenv(MUTATOR_SURVEY), hash);
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
        hashes = hashes ? hashes : g_hash_table_new_full(NULL, NULL, NULL, g_free);
        g_hash_table_insert(hashes, program, hash);
    }
    return program;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    if (!hashes)
        return NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                            global_work_size, local_work_size,
                                            num_events_in_wait_list, event_wait_list, event);
    char name[128] = "";
    cl_program program = NULL;
    NEXT(clGetKernelInfo)(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    NEXT(clGetKernelInfo)(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    g_autofree char *path = g_strconcat(g_getenv(MUTATOR_SURVEY), "/launches", NULL);
    FILE *log = fopen(path, "ae");
    if (log) {
        fprintf(log, "%s %s\n", (char *)g_hash_table_lookup(hashes, program), name);
        fclose(log);
    }
    return NEXT(clEnqueueMarkerWithWaitList)(command_queue, num_events_in_wait_list,
                                             event_wait_list, event);
}
