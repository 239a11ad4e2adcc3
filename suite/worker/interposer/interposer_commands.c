/* Commands: what was enqueued where, and when the caller waits. */
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include "compile_watch.h"
#include "interposer_parts.h"
#include "meddling.h"
#include "printing.h"

#include <string.h>

static void blocks(bool blocking) {
    if (blocking && interposer_current)
        interposer_current->waits++;
    if (blocking && meddling_now()->on_block)
        meddling_now()->on_block(meddling_now()->context);
}

static cl_int enqueued(cl_int status, cl_command_queue queue, const cl_event *event) {
    if (status != CL_SUCCESS)
        return status;
    if (event)
        interposer_count(OBJECT_EVENT, 1);
    if (interposer_current) {
        g_ptr_array_add(interposer_current->commands, event ? *event : NULL);
        interposer_current->strayed |= queue != interposer_current->queue;
    }
    return status;
}

/* Its event is complete from the start. */
static cl_int withheld(cl_command_queue queue, cl_event *event) {
    cl_context context = NULL;
    cl_int status =
        clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    if (event && status == CL_SUCCESS && (*event = FORWARD(clCreateUserEvent, context, &status)))
        status = clSetUserEventStatus(*event, CL_COMPLETE);
    return enqueued(status, queue, event);
}

static void note_launch(cl_kernel kernel) {
    char name[128] = "";
    cl_program program = NULL;
    interposer_current->launches++;
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    printing_note_launch(program);

    g_auto(GStrv) seen = g_strsplit(interposer_current->kernels->str, ",", -1);
    if (g_strv_contains((const char *const *)seen, name))
        return;
    text_join(interposer_current->kernels, ",", "%s", name);
    const char *parameters = interposer_parameters_of(program);
    if (parameters && !strstr(interposer_current->parameters->str, parameters))
        g_string_append(interposer_current->parameters, parameters);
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
    cl_int status = FORWARD(clGetKernelWorkGroupInfo, kernel, device, param_name, param_value_size,
                            param_value, param_value_size_ret);
    cl_ulong available = 0;
    if (interposer_current && status == CL_SUCCESS && param_name == CL_KERNEL_LOCAL_MEM_SIZE &&
        param_value &&
        clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof available, &available, NULL) ==
            CL_SUCCESS)
        interposer_current->lacks_local_memory |= *(cl_ulong *)param_value > available;
    return status;
}

#define WAITS cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event
#define PASS_WAITS num_events_in_wait_list, event_wait_list, event

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, WAITS) {
    if (interposer_current)
        note_launch(kernel);
    if (meddling_now()->withhold_work)
        return withheld(command_queue, event);
    if (meddling_now()->withhold_kernels)
        return clEnqueueMarkerWithWaitList(command_queue, PASS_WAITS);
    cl_event spare = NULL;
    cl_event *followed = !compile_watch_follows_launches() ? NULL : event ? event : &spare;
    cl_int status = FORWARD(clEnqueueNDRangeKernel, command_queue, kernel, work_dim,
                            global_work_offset, global_work_size, local_work_size,
                            num_events_in_wait_list, event_wait_list, followed ? followed : event);
    if (followed && status == CL_SUCCESS) {
        if (followed == event)
            (void)FORWARD(clRetainEvent, *event);
        compile_watch_launch(*followed);
    }
    if (interposer_current &&
        (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE))
        interposer_current->beyond_limits |=
            exceeds_kernel_limit(command_queue, kernel, work_dim, local_work_size);
    return enqueued(status, command_queue, event);
}

#define COMMAND(name, writes, blocking, parameters, arguments)                                     \
    cl_int name parameters {                                                                       \
        if ((writes) && meddling_now()->withhold_work)                                             \
            return withheld(command_queue, event);                                                 \
        blocks(blocking);                                                                          \
        return enqueued(FORWARD(name, UNWRAP arguments), command_queue, event);                    \
    }

COMMAND(clEnqueueMarkerWithWaitList, false, false, (cl_command_queue command_queue, WAITS),
        (command_queue, PASS_WAITS))
COMMAND(clEnqueueBarrierWithWaitList, false, false, (cl_command_queue command_queue, WAITS),
        (command_queue, PASS_WAITS))
COMMAND(clEnqueueMarker, false, false, (cl_command_queue command_queue, cl_event *event),
        (command_queue, event))
COMMAND(clEnqueueUnmapMemObject, false, false,
        (cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr, WAITS),
        (command_queue, memobj, mapped_ptr, PASS_WAITS))
COMMAND(clEnqueueCopyBufferRect, true, false,
        (cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
         const size_t *src_origin, const size_t *dst_origin, const size_t *region,
         size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch,
         WAITS),
        (command_queue, src_buffer, dst_buffer, src_origin, dst_origin, region, src_row_pitch,
         src_slice_pitch, dst_row_pitch, dst_slice_pitch, PASS_WAITS))
COMMAND(clEnqueueCopyBuffer, true, false,
        (cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer, size_t src_offset,
         size_t dst_offset, size_t size, WAITS),
        (command_queue, src_buffer, dst_buffer, src_offset, dst_offset, size, PASS_WAITS))
COMMAND(clEnqueueFillBuffer, true, false,
        (cl_command_queue command_queue, cl_mem buffer, const void *pattern, size_t pattern_size,
         size_t offset, size_t size, WAITS),
        (command_queue, buffer, pattern, pattern_size, offset, size, PASS_WAITS))
COMMAND(clEnqueueReadBuffer, false, blocking_read,
        (cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read, size_t offset,
         size_t size, void *ptr, WAITS),
        (command_queue, buffer, blocking_read, offset, size, ptr, PASS_WAITS))
COMMAND(clEnqueueWriteBuffer, true, blocking_write,
        (cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write, size_t offset,
         size_t size, const void *ptr, WAITS),
        (command_queue, buffer, blocking_write, offset, size, ptr, PASS_WAITS))

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list) {
    blocks(true);
    return FORWARD(clWaitForEvents, num_events, event_list);
}

cl_int clFinish(cl_command_queue command_queue) {
    blocks(true);
    return FORWARD(clFinish, command_queue);
}

cl_int clFlush(cl_command_queue command_queue) {
    return FORWARD(clFlush, command_queue);
}
