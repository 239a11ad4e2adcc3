#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include "interposer.h"

#include "source_binaries.h"

#include <dlfcn.h>
#include <string.h>

const char *const object_words[] = {"context", "queue", "buffer", "program", "kernel", "event"};
void (*interposer_on_build)(void);

static _Thread_local opencl_trace *current;
static GMutex lock;
static opencl_counts totals;
static const char *build_options;
/* Each program made from source, with the parameters that it defines. */
static GHashTable *programs;

/* The loader's own function of that name. */
#define NEXT(name) (G_GNUC_EXTENSION(__typeof__(&name)) next_function(#name, &next))
#define DECLARE_NEXT static void *next

static void *next_function(const char *name, void **cached) {
    void *found = g_atomic_pointer_get(cached);
    if (!found) {
        found = dlsym(RTLD_NEXT, name);
        g_atomic_pointer_set(cached, found);
    }
    return found;
}

void interposer_begin(opencl_trace *trace) {
    trace->kernels = g_string_new(NULL);
    trace->parameters = g_string_new(NULL);
    trace->commands = g_ptr_array_new();
    current = trace;
}

void interposer_end(void) {
    current = NULL;
}

void interposer_clear(opencl_trace *trace) {
    if (!trace->commands)
        return;
    g_string_free(trace->kernels, true);
    g_string_free(trace->parameters, true);
    g_clear_pointer(&trace->commands, g_ptr_array_unref);
}

opencl_counts interposer_totals(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return totals;
}

const char *interposer_build_options(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return build_options;
}

static void count_reference(object_kind kind, int change) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    totals.references[kind] += change;
    if (current)
        current->counts.references[kind] += change;
}

static void *created(object_kind kind, void *object) {
    if (object)
        count_reference(kind, 1);
    return object;
}

#define CREATOR(kind, type, name, parameters, arguments)                                           \
    type name parameters {                                                                         \
        DECLARE_NEXT;                                                                              \
        return created(kind, NEXT(name) arguments);                                                \
    }

#define COUNTER(kind, type, name, parameter, change)                                               \
    cl_int name(type parameter) {                                                                  \
        DECLARE_NEXT;                                                                              \
        cl_int status = NEXT(name)(parameter);                                                     \
        if (status == CL_SUCCESS)                                                                  \
            count_reference(kind, change);                                                         \
        return status;                                                                             \
    }

#define COUNTED(kind, type, suffix, parameter)                                                     \
    COUNTER(kind, type, clRetain##suffix, parameter, 1)                                            \
    COUNTER(kind, type, clRelease##suffix, parameter, -1)

COUNTED(OBJECT_CONTEXT, cl_context, Context, context)
COUNTED(OBJECT_QUEUE, cl_command_queue, CommandQueue, command_queue)
COUNTED(OBJECT_BUFFER, cl_mem, MemObject, memobj)
COUNTED(OBJECT_PROGRAM, cl_program, Program, program)
COUNTED(OBJECT_KERNEL, cl_kernel, Kernel, kernel)
COUNTED(OBJECT_EVENT, cl_event, Event, event)

CREATOR(OBJECT_CONTEXT, cl_context, clCreateContext,
        (const cl_context_properties *properties, cl_uint num_devices, const cl_device_id *devices,
         void(CL_CALLBACK *pfn_notify)(const char *, const void *, size_t, void *), void *user_data,
         cl_int *errcode_ret),
        (properties, num_devices, devices, pfn_notify, user_data, errcode_ret))
CREATOR(OBJECT_QUEUE, cl_command_queue, clCreateCommandQueue,
        (cl_context context, cl_device_id device, cl_command_queue_properties properties,
         cl_int *errcode_ret),
        (context, device, properties, errcode_ret))
CREATOR(OBJECT_BUFFER, cl_mem, clCreateBuffer,
        (cl_context context, cl_mem_flags flags, size_t size, void *host_ptr, cl_int *errcode_ret),
        (context, flags, size, host_ptr, errcode_ret))
CREATOR(OBJECT_BUFFER, cl_mem, clCreateSubBuffer,
        (cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type buffer_create_type,
         const void *buffer_create_info, cl_int *errcode_ret),
        (buffer, flags, buffer_create_type, buffer_create_info, errcode_ret))
CREATOR(OBJECT_KERNEL, cl_kernel, clCreateKernel,
        (cl_program program, const char *kernel_name, cl_int *errcode_ret),
        (program, kernel_name, errcode_ret))
CREATOR(OBJECT_EVENT, cl_event, clCreateUserEvent, (cl_context context, cl_int *errcode_ret),
        (context, errcode_ret))

/* CLBlast writes each parameter at the start of a line; the kernels' own defaults are indented. */
static const char *parameters_in(const char *source, size_t length) {
    g_autoptr(GRegex) regex =
        g_regex_new("^#define ([A-Z][A-Z0-9_]*) (\\d+)$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (g_regex_match_full(regex, source, (gssize)length, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *pair = g_match_info_expand_references(match, " \\1=\\2", NULL);
        g_string_append(text, pair);
    }
    return g_intern_string(text->str);
}

static cl_program remembered(cl_program program, const char *parameters) {
    created(OBJECT_PROGRAM, program);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!programs)
        programs = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(programs, program, (char *)parameters);
    return program;
}

static const char *parameters_of(cl_program program) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return programs ? g_hash_table_lookup(programs, program) : NULL;
}

static cl_program from_source(cl_context context, cl_uint count, const char **strings,
                              const size_t *lengths, cl_int *status) {
    DECLARE_NEXT;
    return NEXT(clCreateProgramWithSource)(context, count, strings, lengths, status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    cl_program program = from_source(context, count, strings, lengths, errcode_ret);
    if (!program)
        return NULL;
    return remembered(
        program,
        parameters_in(strings[0], lengths && lengths[0] ? lengths[0] : strlen(strings[0])));
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret) {
    DECLARE_NEXT;
    const char *source = source_binaries_enabled && num_devices == 1
                             ? source_binaries_source(binaries[0], lengths[0])
                             : NULL;
    if (source) {
        if (binary_status)
            *binary_status = CL_SUCCESS;
        return remembered(from_source(context, 1, &source, NULL, errcode_ret), NULL);
    }
    return remembered(NEXT(clCreateProgramWithBinary)(context, num_devices, device_list, lengths,
                                                      binaries, binary_status, errcode_ret),
                      NULL);
}

static void count_build(opencl_counts *counts, bool of_source) {
    counts->source_builds += of_source;
    counts->binary_builds += !of_source;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data) {
    DECLARE_NEXT;
    cl_int status =
        NEXT(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data);
    bool of_source = parameters_of(program) != NULL;
    if (interposer_on_build)
        interposer_on_build();
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    build_options = g_intern_string(options);
    count_build(&totals, of_source);
    if (current)
        count_build(&current->counts, of_source);
    return status;
}

static void blocks(bool blocking) {
    if (blocking && current && current->on_block)
        current->on_block(current->context);
}

static cl_int enqueued(cl_int status, cl_command_queue queue, const cl_event *event) {
    if (status != CL_SUCCESS)
        return status;
    if (event)
        count_reference(OBJECT_EVENT, 1);
    if (current) {
        g_ptr_array_add(current->commands, event ? *event : NULL);
        current->strayed |= queue != current->queue;
    }
    return status;
}

static void note_launch(cl_kernel kernel) {
    char name[128] = "";
    cl_program program = NULL;
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);

    g_auto(GStrv) seen = g_strsplit(current->kernels->str, ",", -1);
    if (g_strv_contains((const char *const *)seen, name))
        return;
    g_string_append_printf(current->kernels, "%s%s", current->kernels->len ? "," : "", name);
    const char *parameters = parameters_of(program);
    if (parameters && !strstr(current->parameters->str, parameters))
        g_string_append(current->parameters, parameters);
}

/* A kernel that needs many registers may allow a smaller work-group than its device does. */
static bool exceeds_kernel_limit(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *local) {
    cl_device_id device = NULL;
    size_t limit = SIZE_MAX, items = 1;
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    for (cl_uint i = 0; local && i < dimensions; i++)
        items *= local[i];
    return items > limit;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret) {
    DECLARE_NEXT;
    cl_int status = NEXT(clGetKernelWorkGroupInfo)(kernel, device, param_name, param_value_size,
                                                   param_value, param_value_size_ret);
    cl_ulong available = 0;
    if (current && status == CL_SUCCESS && param_name == CL_KERNEL_LOCAL_MEM_SIZE && param_value &&
        clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof available, &available, NULL) ==
            CL_SUCCESS)
        current->lacks_local_memory |= *(cl_ulong *)param_value > available;
    return status;
}

#define WAITS cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event
#define PASS_WAITS num_events_in_wait_list, event_wait_list, event

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, WAITS) {
    DECLARE_NEXT;
    if (current)
        note_launch(kernel);
    if (current && current->withhold_kernels)
        return clEnqueueMarkerWithWaitList(command_queue, PASS_WAITS);
    cl_int status =
        NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                     global_work_size, local_work_size, PASS_WAITS);
    if (current && (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE))
        current->beyond_limits |=
            exceeds_kernel_limit(command_queue, kernel, work_dim, local_work_size);
    return enqueued(status, command_queue, event);
}

#define COMMAND(name, blocking, parameters, arguments)                                             \
    cl_int name parameters {                                                                       \
        DECLARE_NEXT;                                                                              \
        blocks(blocking);                                                                          \
        return enqueued(NEXT(name) arguments, command_queue, event);                               \
    }

COMMAND(clEnqueueMarkerWithWaitList, false, (cl_command_queue command_queue, WAITS),
        (command_queue, PASS_WAITS))
COMMAND(clEnqueueBarrierWithWaitList, false, (cl_command_queue command_queue, WAITS),
        (command_queue, PASS_WAITS))
COMMAND(clEnqueueMarker, false, (cl_command_queue command_queue, cl_event *event),
        (command_queue, event))
COMMAND(clEnqueueUnmapMemObject, false,
        (cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr, WAITS),
        (command_queue, memobj, mapped_ptr, PASS_WAITS))
COMMAND(clEnqueueCopyBufferRect, false,
        (cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
         const size_t *src_origin, const size_t *dst_origin, const size_t *region,
         size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch,
         WAITS),
        (command_queue, src_buffer, dst_buffer, src_origin, dst_origin, region, src_row_pitch,
         src_slice_pitch, dst_row_pitch, dst_slice_pitch, PASS_WAITS))
COMMAND(clEnqueueCopyBuffer, false,
        (cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer, size_t src_offset,
         size_t dst_offset, size_t size, WAITS),
        (command_queue, src_buffer, dst_buffer, src_offset, dst_offset, size, PASS_WAITS))
COMMAND(clEnqueueFillBuffer, false,
        (cl_command_queue command_queue, cl_mem buffer, const void *pattern, size_t pattern_size,
         size_t offset, size_t size, WAITS),
        (command_queue, buffer, pattern, pattern_size, offset, size, PASS_WAITS))
COMMAND(clEnqueueReadBuffer, blocking_read,
        (cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read, size_t offset,
         size_t size, void *ptr, WAITS),
        (command_queue, buffer, blocking_read, offset, size, ptr, PASS_WAITS))
COMMAND(clEnqueueWriteBuffer, blocking_write,
        (cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write, size_t offset,
         size_t size, const void *ptr, WAITS),
        (command_queue, buffer, blocking_write, offset, size, ptr, PASS_WAITS))

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list) {
    DECLARE_NEXT;
    blocks(true);
    return NEXT(clWaitForEvents)(num_events, event_list);
}

cl_int clFinish(cl_command_queue command_queue) {
    DECLARE_NEXT;
    blocks(true);
    return NEXT(clFinish)(command_queue);
}
