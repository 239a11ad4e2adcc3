#include "probing.h"

#include "interposer_parts.h"
#include "probed_program.h"

enum { MOST_DEVICES = 16 };

static const probe_folder *folder;
static GError *obstacle;
static cl_platform_id platform;

static GMutex lock;
/* Each program with probes that is not yet built, and its source without them. */
static GHashTable *unbuilt;

static cl_platform_id platform_of(cl_device_id device) {
    cl_platform_id own = NULL;
    (void)FORWARD(clGetDeviceInfo, device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &own, NULL);
    return own;
}

void probing_begin(const char *path, cl_device_id device) {
    platform = device ? platform_of(device) : NULL;
    unbuilt = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    folder = probe_folder_join(path, &obstacle);
    if (!folder)
        probe_folder_note(path, PROBE_NOTE_PROBLEM, obstacle->message);
}

static bool can_be_probed(cl_context context) {
    cl_device_id devices[MOST_DEVICES];
    size_t size = 0;
    bool all = FORWARD(clGetContextInfo, context, CL_CONTEXT_DEVICES, sizeof devices, devices,
                       &size) == CL_SUCCESS;
    for (size_t i = 0; all && i < size / sizeof(cl_device_id); i++) {
        cl_device_type type = 0;
        (void)FORWARD(clGetDeviceInfo, devices[i], CL_DEVICE_TYPE, sizeof type, &type, NULL);
        all = (type & ~(cl_device_type)CL_DEVICE_TYPE_DEFAULT) == CL_DEVICE_TYPE_CPU &&
              (!platform || platform_of(devices[i]) == platform);
    }
    return all;
}

/* NULL unless it builds. */
static cl_program built(cl_context context, const char *source, const char *options) {
    cl_program program = FORWARD(clCreateProgramWithSource, context, 1, &source, NULL, NULL);
    if (!program || FORWARD(clBuildProgram, program, 0, NULL, options, NULL, NULL) == CL_SUCCESS)
        return program;
    (void)FORWARD(clReleaseProgram, program);
    return NULL;
}

bool probing_try(cl_command_queue queue, GError **error) {
    if (!folder)
        return fail(error, "%s", obstacle->message);
    cl_context context = NULL;
    (void)FORWARD(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context,
                  NULL);
    if (!can_be_probed(context))
        return fail(error, "it is not a CPU alone");
    cl_program program = built(context,
                               phrase("%s__kernel void trial(void) { " PROBE_MACRO "(%d); }\n",
                                      probe_definition(), PROBE_OF_TRIAL),
                               "-cl-std=CL1.1");
    if (!program)
        return fail(error, "its compiler refuses a probe");
    cl_kernel kernel = FORWARD(clCreateKernel, program, "trial", NULL);
    (void)FORWARD(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL,
                  NULL);
    (void)FORWARD(clFinish, queue);
    (void)FORWARD(clReleaseKernel, kernel);
    (void)FORWARD(clReleaseProgram, program);
    return folder->marks[PROBE_OF_TRIAL] ||
           fail(error, "its kernels do not run in the memory of the calling process");
}

cl_program probing_program(cl_context context, const char *source, size_t length, cl_int *status) {
    if (!folder || !can_be_probed(context))
        return NULL;
    g_autofree char *plain = g_strndup(source, length), *probed = probed_program(folder, plain);
    cl_program program = probed ? FORWARD(clCreateProgramWithSource, context, 1,
                                          (const char *[]){probed}, NULL, status)
                                : NULL;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (program)
        g_hash_table_insert(unbuilt, program, g_steal_pointer(&plain));
    return program;
}

static char *take_plain_source(cl_program program) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    void *plain = NULL;
    if (unbuilt)
        g_hash_table_steal_extended(unbuilt, program, NULL, &plain);
    return plain;
}

void probing_built(cl_program program, const char *options, cl_int status) {
    g_autofree char *plain = take_plain_source(program);
    if (!plain || status != CL_BUILD_PROGRAM_FAILURE)
        return;
    cl_context context = NULL;
    (void)FORWARD(clGetProgramInfo, program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context,
                  NULL);
    cl_program without = built(context, plain, options);
    if (!without)
        return;
    (void)FORWARD(clReleaseProgram, without);
    g_autofree char *routine = text_capture(plain, "#define ROUTINE_(\\w+)", "\\1");
    probe_folder_note(folder->path, PROBE_NOTE_PROBLEM,
                      phrase("the program of %s builds only without probes, so its tests fail "
                             "through no fault of the library",
                             text_or(routine, "a routine")));
}
