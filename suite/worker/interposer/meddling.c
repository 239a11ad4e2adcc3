#include "meddling.h"

#include "interposer_parts.h"

/* The calls that a driver or a supplier makes meanwhile are not traced, and stay as they are. */
const opencl_meddling *meddling_now(void) {
    static const opencl_meddling none;
    return interposer_current && interposer_current->meddling ? interposer_current->meddling
                                                              : &none;
}

cl_mem meddling_buffer(cl_context context, cl_mem_flags flags, size_t size) {
    const opencl_meddling *how = meddling_now();
    if (!how->supply_buffer ||
        flags & ~(cl_mem_flags)(CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY))
        return NULL;
    opencl_trace *trace = g_steal_pointer(&interposer_current);
    cl_mem buffer = how->supply_buffer(how->context, context, size);
    if (buffer)
        (void)FORWARD(clRetainMemObject, buffer);
    interposer_current = trace;
    return buffer;
}

cl_context meddling_context(cl_device_id device) {
    const opencl_meddling *how = meddling_now();
    if (!how->lent_context || device != how->lent_device)
        return NULL;
    (void)FORWARD(clRetainContext, how->lent_context);
    return how->lent_context;
}
