/* Asks about the program's OpenCL objects, and reads its buffers. Nothing here blocks: a queue may
   be waiting for something that the program will do only once the call has returned. */
#include "agent.h"

#include <CL/cl_ext.h>
#include <time.h>

/* In seconds. While a user event is pending, a queue that does not move is taken to be held by it.
   Other things can hold a queue too, but a call's own kernels may take long. */
#define HELD_BEFORE 0.05
#define HELD_AFTER 5.0
#define STUCK_BEFORE 10.0
#define STUCK_AFTER 600.0

/* The latest queue that was found held, and until when it counts as that. */
static _Atomic(cl_command_queue) held_queue;
static _Atomic uint64_t held_at_events_set;
static _Atomic double held_until;

cl_command_queue reading_queue(const watched_function *called, const seen_call *call) {
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->kinds[i] == PASSED_QUEUE && call->values[i])
            return *(cl_command_queue *)agent_pointer(call->values[i]);
    return NULL;
}

void reading_try_handles(const live_call *call) {
    const opencl_functions *cl = call->running && !call->call.on_host ? agent_opencl() : NULL;
    for (uint32_t i = 0; cl && i < call->called->argument_count; i++) {
        uint8_t kind = call->called->kinds[i];
        if ((kind != PASSED_QUEUE && !agent_is_buffer(kind)) || !call->call.values[i])
            continue;
        call->running->examined = i + 1;
        cl_context owner = NULL;
        if (kind != PASSED_QUEUE)
            cl->clGetMemObjectInfo(agent_pointer(call->call.values[i]), CL_MEM_CONTEXT,
                                   sizeof(cl_context), &owner, NULL);
        else if (reading_queue(call->called, &call->call))
            reading_is_in_order(reading_queue(call->called, &call->call));
        call->running->examined = 0;
    }
}

void reading_device(cl_device_id device, size_t part_size, seen_device *seen) {
    const opencl_functions *cl = agent_opencl();
    cl_platform_id platform = NULL;
    const struct {
        cl_device_info name;
        size_t size;
        void *value;
    } questions[] = {
        {CL_DEVICE_NAME, sizeof seen->name - 1, seen->name},
        {CL_DEVICE_PROFILE, sizeof seen->profile - 1, seen->profile},
        {CL_DEVICE_VERSION, sizeof seen->version - 1, seen->version},
        {CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof seen->largest_buffer, &seen->largest_buffer},
        {CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform},
        {part_size == sizeof(cl_half) ? CL_DEVICE_HALF_FP_CONFIG
         : part_size == sizeof(float) ? CL_DEVICE_SINGLE_FP_CONFIG
                                      : CL_DEVICE_DOUBLE_FP_CONFIG,
         sizeof seen->fp_config, &seen->fp_config}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++)
        cl->clGetDeviceInfo(device, questions[i].name, questions[i].size, questions[i].value, NULL);
    disguising_query(cl->clGetDeviceInfo, device, CL_DEVICE_VENDOR, sizeof seen->vendor - 1,
                     seen->vendor, NULL);
    disguising_query(cl->clGetDeviceInfo, device, CL_DEVICE_TYPE, sizeof seen->type, &seen->type,
                     NULL);
    cl->clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof seen->platform - 1, seen->platform,
                          NULL);
}

static seen_buffer describe_buffer(const opencl_functions *cl, cl_mem buffer, cl_context context) {
    size_t size = 0, origin = 0;
    cl_mem whole = NULL;
    cl_context owner = context;
    cl_mem_flags flags = 0;
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    if (buffer &&
        cl->clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL) == CL_SUCCESS) {
        cl->clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &whole, NULL);
        cl->clGetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof origin, &origin, NULL);
        cl->clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &owner, NULL);
        cl->clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
        cl->clGetMemObjectInfo(buffer, CL_MEM_TYPE, sizeof type, &type, NULL);
    }
    return (seen_buffer){.size = size,
                         .whole = (uintptr_t)(whole ? whole : buffer),
                         .origin = origin,
                         .flags = flags,
                         .foreign = owner != context,
                         .is_image = type != CL_MEM_OBJECT_BUFFER};
}

void reading_describe(const watched_function *called, agent_message *message) {
    const opencl_functions *cl = agent_opencl();
    cl_command_queue queue = reading_queue(called, &message->call);
    cl_device_id device = NULL;
    cl_context context = NULL;
    message->has_queue = queue &&
                         cl->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                                                   &device, NULL) == CL_SUCCESS &&
                         cl->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                                   &context, NULL) == CL_SUCCESS;
    if (!message->has_queue)
        return;
    reading_device(device, called->part_size, &message->device);
    for (size_t i = 0, operand = 0; i < called->argument_count; i++)
        if (agent_is_buffer(called->kinds[i]))
            message->buffers[operand++] =
                describe_buffer(cl, agent_pointer(message->call.values[i]), context);
}

bool reading_is_in_order(cl_command_queue queue) {
    cl_command_queue_properties properties = 0;
    agent_opencl()->clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties,
                                          &properties, NULL);
    return !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

/* Releases the event. The pauses grow with the wait, so that its end is seen within a few percent.
 */
static read_result await(cl_command_queue queue, cl_event event, bool after_call) {
    const opencl_functions *cl = agent_opencl();
    cl_int state = CL_QUEUED;
    double start = agent_seconds();
    cl->clFlush(queue);
    while (cl->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                              NULL) == CL_SUCCESS &&
           state > CL_COMPLETE) {
        double waited = agent_seconds() - start;
        if (waited > (agent_has_user_event() ? (after_call ? HELD_AFTER : HELD_BEFORE)
                                             : (after_call ? STUCK_AFTER : STUCK_BEFORE)))
            break;
        if (waited > 1e-4)
            nanosleep(
                &(struct timespec){.tv_nsec = (long)(1e9 * (waited < 0.3 ? waited / 32 : 0.01))},
                NULL);
    }
    cl->clReleaseEvent(event);
    if (state <= CL_COMPLETE)
        return state == CL_COMPLETE ? READ_DONE : READ_FAILED;
    held_at_events_set = agent_events_set;
    held_until = agent_seconds() + 20 * (agent_seconds() - start);
    held_queue = queue;
    return READ_PENDING;
}

bool reading_drain(cl_command_queue queue, bool after_call) {
    cl_event marker = NULL;
    if (queue == held_queue && held_at_events_set == agent_events_set &&
        agent_seconds() < held_until)
        return false;
    return agent_opencl()->clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker) == CL_SUCCESS &&
           await(queue, marker, after_call) != READ_PENDING;
}

read_result reading_operands(const watched_function *called, const seen_call *call,
                             const capture_plan *plan, unsigned char *file, bool after_call) {
    const opencl_functions *cl = agent_opencl();
    cl_command_queue queue = reading_queue(called, call);
    for (size_t i = 0, operand = 0; i < called->argument_count; i++) {
        if (!agent_is_buffer(called->kinds[i]))
            continue;
        cl_event read = NULL;
        if (cl->clEnqueueReadBuffer(
                queue, agent_pointer(call->values[i]), CL_FALSE, plan->parts[operand].origin,
                plan->parts[operand].size,
                file + (after_call ? plan->parts[operand].after : plan->parts[operand].before), 0,
                NULL, &read) != CL_SUCCESS)
            return READ_FAILED;
        read_result result = await(queue, read, true);
        if (result != READ_DONE)
            return result;
        operand++;
    }
    return READ_DONE;
}
