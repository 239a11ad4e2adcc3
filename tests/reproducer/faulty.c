/* Preloaded in place of four routines. SAXPY runs on the host, with the fault that PLANTED_FAULT
   names; the others are always wrong. */
#include <clblast_c.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ELEMENTS = 64 };

static int planted(const char *name) {
    const char *fault = getenv("PLANTED_FAULT");
    return fault && strcmp(fault, name) == 0;
}

static void put(cl_command_queue queue, cl_mem buffer, size_t index, float value) {
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0,
                         NULL, NULL);
}

static float get(cl_command_queue queue, cl_mem buffer, size_t index) {
    float value = 0;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0, NULL,
                        NULL);
    return value;
}

static int has_room(cl_mem buffer, size_t elements) {
    size_t size = 0;
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    return size >= elements * sizeof(float);
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    if (n == 0 || n > MOST_ELEMENTS)
        return planted("accepts")        ? CLBlastSuccess
               : planted("wrong status") ? CLBlastInvalidVectorX
                                         : CLBlastInvalidDimension;
    size_t last = y_offset + (n - 1) * y_inc;
    if (!has_room(y_buffer, last + 1 + (size_t)planted("needs room")))
        return CLBlastInsufficientMemoryY;
    for (size_t i = 0; i < n; i++) {
        size_t at = y_offset + i * y_inc;
        float sum = alpha * get(*queue, x_buffer, x_offset + i * x_inc) + get(*queue, y_buffer, at);
        if ((planted("flushes") && fabsf(sum) < FLT_MIN) || (planted("finite") && !isfinite(sum)))
            sum = 0;
        put(*queue, y_buffer, at, planted("inaccurate") ? sum * 1.0001F : sum);
    }
    if (planted("past the end"))
        put(*queue, y_buffer, last + 1, 0);
    if (planted("gap"))
        put(*queue, y_buffer, y_offset + 1, alpha * get(*queue, y_buffer, y_offset + 1));
    if (planted("input"))
        put(*queue, x_buffer, x_offset, 99);
    if (event && !planted("no event"))
        clEnqueueMarkerWithWaitList(*queue, 0, NULL, event);
    return CLBlastSuccess;
}

/* Always adds 0, which turns -0 into 0. */
CLBlastStatusCode CLBlastScopy(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                               cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    for (size_t i = 0; i < n; i++)
        put(*queue, y_buffer, y_offset + i * y_inc,
            get(*queue, x_buffer, x_offset + i * x_inc) + 0);
    return (CLBlastStatusCode)clEnqueueMarkerWithWaitList(*queue, 0, NULL, event);
}

/* Always one past the end. */
CLBlastStatusCode CLBlastiSamax(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer,
                                size_t x_offset, size_t x_inc, cl_command_queue *queue,
                                cl_event *event) {
    (void)x_buffer, (void)x_offset, (void)x_inc;
    cl_uint index = (cl_uint)n;
    return (CLBlastStatusCode)clEnqueueWriteBuffer(*queue, imax_buffer, CL_TRUE,
                                                   imax_offset * sizeof index, sizeof index, &index,
                                                   0, NULL, event);
}

/* Leaves the right-hand side where the solution should be. */
CLBlastStatusCode CLBlastStrsv(CLBlastLayout layout, CLBlastTriangle triangle,
                               CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, size_t n,
                               cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                               size_t x_offset, size_t x_inc, cl_command_queue *queue,
                               cl_event *event) {
    (void)layout, (void)triangle, (void)a_transpose, (void)diagonal, (void)n, (void)a_buffer;
    (void)a_offset, (void)a_ld, (void)x_buffer, (void)x_offset, (void)x_inc;
    return (CLBlastStatusCode)clEnqueueMarkerWithWaitList(*queue, 0, NULL, event);
}
