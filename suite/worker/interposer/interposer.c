/* Traces, and the counts of objects. */
#include "interposer_parts.h"
#include "meddling.h"

const char *const object_words[] = {"context", "queue", "buffer", "program", "kernel", "event"};

_Thread_local opencl_trace *interposer_current;
static _Thread_local int depth_in_driver;
static GMutex lock;
static opencl_counts totals;

void interposer_begin(opencl_trace *trace) {
    trace->kernels = g_string_new(NULL);
    trace->built = g_string_new(NULL);
    trace->parameters = g_string_new(NULL);
    trace->commands = g_ptr_array_new();
    interposer_current = trace;
}

void interposer_end(void) {
    interposer_current = NULL;
}

void interposer_clear(opencl_trace *trace) {
    if (!trace->commands)
        return;
    g_string_free(trace->kernels, true);
    g_string_free(trace->built, true);
    g_string_free(trace->parameters, true);
    g_clear_pointer(&trace->commands, g_ptr_array_unref);
}

opencl_counts interposer_totals(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return totals;
}

opencl_trace *interposer_enter_driver(void) {
    depth_in_driver++;
    return g_steal_pointer(&interposer_current);
}

void interposer_leave_driver(opencl_trace *suspended) {
    depth_in_driver--;
    interposer_current = suspended;
}

bool interposer_is_in_driver(void) {
    return depth_in_driver > 0;
}

void interposer_count(object_kind kind, int change) {
    if (depth_in_driver)
        return;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    totals.references[kind] += change;
    if (interposer_current)
        interposer_current->counts.references[kind] += change;
}

static void count_build(opencl_counts *counts, bool of_source) {
    counts->source_builds += of_source;
    counts->binary_builds += !of_source;
}

void interposer_count_build(bool of_source) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    count_build(&totals, of_source);
    if (interposer_current)
        count_build(&interposer_current->counts, of_source);
}

void *interposer_created(object_kind kind, void *object) {
    if (object)
        interposer_count(kind, 1);
    return object;
}

#define CREATOR(kind, type, name, parameters, arguments)                                           \
    type name parameters {                                                                         \
        return interposer_created(kind, FORWARD(name, UNWRAP arguments));                          \
    }

#define COUNTER(kind, type, name, parameter, change)                                               \
    cl_int name(type parameter) {                                                                  \
        cl_int status = FORWARD(name, parameter);                                                  \
        if (status == CL_SUCCESS)                                                                  \
            interposer_count(kind, change);                                                        \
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

CREATOR(OBJECT_QUEUE, cl_command_queue, clCreateCommandQueue,
        (cl_context context, cl_device_id device, cl_command_queue_properties properties,
         cl_int *errcode_ret),
        (context, device, properties, errcode_ret))
CREATOR(OBJECT_BUFFER, cl_mem, clCreateSubBuffer,
        (cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type buffer_create_type,
         const void *buffer_create_info, cl_int *errcode_ret),
        (buffer, flags, buffer_create_type, buffer_create_info, errcode_ret))
CREATOR(OBJECT_KERNEL, cl_kernel, clCreateKernel,
        (cl_program program, const char *kernel_name, cl_int *errcode_ret),
        (program, kernel_name, errcode_ret))
CREATOR(OBJECT_EVENT, cl_event, clCreateUserEvent, (cl_context context, cl_int *errcode_ret),
        (context, errcode_ret))

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices,
                           void(CL_CALLBACK *pfn_notify)(const char *, const void *, size_t,
                                                         void *),
                           void *user_data, cl_int *errcode_ret) {
    cl_device_id first = num_devices && devices ? devices[0] : NULL;
    if (interposer_current)
        interposer_current->context_device = first;
    cl_context context = num_devices == 1 ? meddling_context(first) : NULL;
    if (!context)
        context = FORWARD(clCreateContext, properties, num_devices, devices, pfn_notify, user_data,
                          errcode_ret);
    else if (errcode_ret)
        *errcode_ret = CL_SUCCESS;
    return interposer_created(OBJECT_CONTEXT, context);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    if (interposer_current)
        interposer_current->allocations++;
    cl_mem buffer = host_ptr ? NULL : meddling_buffer(context, flags, size);
    if (!buffer)
        buffer = FORWARD(clCreateBuffer, context, flags, size, host_ptr, errcode_ret);
    else if (errcode_ret)
        *errcode_ret = CL_SUCCESS;
    return interposer_created(OBJECT_BUFFER, buffer);
}
