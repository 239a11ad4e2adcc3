/* A stand-in library whose SAXPY is right, but first runs a kernel that touches one float outside a
   buffer. The variable FAULT says which; without it, the kernel reads x's last element. */
#include "../faults/stand_in/stand_in.h"

typedef enum { IN_X, IN_Y, IN_SCRATCH } target;

typedef struct {
    const char *name;
    cl_long distance; /* in floats, from the buffer's end, or if negative from its start */
    target buffer;
    cl_int writes;
} stray;

enum { SCRATCH_BYTES = 1024 };

static const stray strays[] = {
    {.name = "read_past_x", .buffer = IN_X},
    {.name = "read_before_x", .buffer = IN_X, .distance = -1},
    {.name = "read_past_scratch", .buffer = IN_SCRATCH},
    {.name = "write_past_y", .buffer = IN_Y, .writes = true},
    {.name = "write_far_past_y", .buffer = IN_Y, .distance = 1 << 20, .writes = true},
    {.name = "read_of_no_memory", .buffer = IN_X, .distance = (cl_long)1 << 52},
};

static void touch(cl_context context, cl_command_queue queue, cl_mem buffer, cl_long index,
                  cl_int writes) {
    static const char *source =
        "kernel void touch(global volatile float *x, long index, int writes) {"
        "  float discarded = x[index];"
        "  if (writes) x[index] = 1;"
        "}";
    static cl_program program;
    if (!program) {
        program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
        clBuildProgram(program, 0, NULL, "", NULL, NULL);
    }
    cl_kernel kernel = clCreateKernel(program, "touch", NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    clSetKernelArg(kernel, 1, sizeof index, &index);
    clSetKernelArg(kernel, 2, sizeof writes, &writes);
    /* Many work-groups, so that several of the driver's threads meet the page together. */
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){64}, &(size_t){1}, 0, NULL, NULL);
    clReleaseKernel(kernel);
}

static cl_long floats_in(cl_mem buffer) {
    size_t bytes = 0;
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return (cl_long)(bytes / sizeof(float));
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, VECTOR(x), VECTOR(y), QUEUE) {
    const stray *fault = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(strays); i++)
        if (g_strcmp0(g_getenv("FAULT"), strays[i].name) == 0)
            fault = &strays[i];
    cl_context context = NULL;
    clGetMemObjectInfo(x_buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, SCRATCH_BYTES, NULL, NULL);
    if (fault) {
        cl_mem buffer = (cl_mem[]){x_buffer, y_buffer, scratch}[fault->buffer];
        touch(context, *queue, buffer,
              fault->distance + (fault->distance < 0 ? 0 : floats_in(buffer)), fault->writes);
    } else {
        touch(context, *queue, x_buffer, floats_in(x_buffer) - 1, false);
    }
    clReleaseMemObject(scratch);
    return REAL(CLBlastSaxpy)(n, alpha, PASS_VECTOR(x), PASS_VECTOR(y), queue, event);
}
