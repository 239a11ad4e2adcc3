/* A stand-in library that wraps the real CLBlast. Its SAXPY has the fault that the variable FAULT
   names, which shows only on some data or in some buffers. */
#include "stand_in.h"

#include <float.h>
#include <math.h>

static bool planted(const char *name) {
    return g_strcmp0(g_getenv("FAULT"), name) == 0;
}

static float x_at(const axpy *call, size_t position) {
    float value = NAN;
    clEnqueueReadBuffer(*call->queue, call->x, CL_TRUE,
                        (call->x_offset + position * call->x_inc) * sizeof value, sizeof value,
                        &value, 0, NULL, NULL);
    return value;
}

static void set_first_y(const axpy *call, float value) {
    clEnqueueWriteBuffer(*call->queue, call->y, CL_TRUE, call->y_offset * sizeof value,
                         sizeof value, &value, 0, NULL, NULL);
}

static bool x_is_zero(const axpy *call) {
    size_t zeros = 0;
    while (zeros < call->n && x_at(call, zeros) == 0)
        zeros++;
    return zeros == call->n;
}

static void change_arguments(axpy *call) {
    if ((planted("tiny_alpha_is_zero") && fabsf(call->alpha) < 1e-30F) ||
        (planted("denormals_flushed") && fabsf(x_at(call, 0)) < FLT_MIN))
        call->alpha = 0;
    if (planted("last_infinity_skipped") && call->n > 1 && isinf(x_at(call, call->n - 1)))
        call->n--;
    if (planted("one_buffer_one_offset") && call->x == call->y)
        call->x_offset = call->y_offset;
    if (planted("address_of_32_bits"))
        call->y_offset = (uint32_t)(call->y_offset * sizeof(float)) / sizeof(float);
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, VECTOR(x), VECTOR(y), QUEUE) {
    axpy call = {.n = n,
                 .alpha = alpha,
                 .x = x_buffer,
                 .x_offset = x_offset,
                 .x_inc = x_inc,
                 .y = y_buffer,
                 .y_offset = y_offset,
                 .y_inc = y_inc,
                 .queue = queue};
    change_arguments(&call);
    CLBlastStatusCode status =
        REAL(CLBlastSaxpy)(call.n, call.alpha, x_buffer, call.x_offset, x_inc, y_buffer,
                           call.y_offset, y_inc, queue, event);
    if (planted("divides_by_largest_element") && x_is_zero(&call))
        set_first_y(&call, NAN);
    return status;
}

CLBlastStatusCode CLBlastSdot(size_t n, SLOT(dot), VECTOR(x), VECTOR(y), QUEUE) {
    bool same = x_buffer == y_buffer && x_offset == y_offset && x_inc == y_inc;
    return REAL(CLBlastSdot)(planted("same_operand_loses_a_term") && same && n > 1 ? n - 1 : n,
                             dot_buffer, dot_offset, PASS_VECTOR(x), PASS_VECTOR(y), queue, event);
}
