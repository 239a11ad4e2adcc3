#include "stand_in.h"

bool fault_is(const char *name) {
    return g_strcmp0(g_getenv("FAULT"), name) == 0;
}

cl_context context_of(cl_command_queue queue) {
    cl_context context = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    return context;
}

cl_device_id device_of(cl_command_queue queue) {
    cl_device_id device = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    return device;
}

cl_mem parent_of(cl_mem buffer) {
    cl_mem parent = NULL;
    clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL);
    return parent;
}

bool in_first_context(cl_command_queue queue) {
    static cl_context first;
    /* Kept, past the worker's counting, so that no later context gets its address. */
    if (!first)
        REAL(clRetainContext)(first = context_of(queue));
    return context_of(queue) == first;
}

void scribble(cl_command_queue queue, cl_mem buffer, ptrdiff_t position) {
    const float mark = 0.3F;
    cl_mem parent = parent_of(buffer);
    size_t origin = 0;
    clGetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof origin, &origin, NULL);
    clEnqueueWriteBuffer(queue, parent ? parent : buffer, CL_TRUE,
                         origin + (size_t)position * sizeof mark, sizeof mark, &mark, 0, NULL,
                         NULL);
}

CLBlastStatusCode axpy_right(axpy call) {
    return REAL(CLBlastSaxpy)(call.n, call.alpha, call.x, call.x_offset, call.x_inc, call.y,
                              call.y_offset, call.y_inc, call.queue, call.event);
}

CLBlastStatusCode axpy_wrong_if(bool wrong, axpy call) {
    if (wrong && call.n == 1)
        call.alpha = 0;
    else if (wrong)
        call.n--;
    return axpy_right(call);
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    static const axpy_fault *const lists[] = {result_faults, contract_faults};
    axpy call = {n, alpha, x_buffer, x_offset, x_inc, y_buffer, y_offset, y_inc, queue, event};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const axpy_fault *each = lists[i]; each->name; each++)
            if (fault_is(each->name))
                return each->run(call);
    return axpy_right(call);
}
