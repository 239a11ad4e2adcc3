/* The faults that SAXPY cannot have. */
#include "stand_in.h"

#include <stdlib.h>
#include <string.h>

CLBlastStatusCode CLBlastSdot(size_t n, cl_mem dot_buffer, size_t dot_offset, VECTOR(x), VECTOR(y),
                              QUEUE) {
    static cl_command_queue first;
    first = first ? first : *queue;
    if (fault_is("dot_keeps_first_queue"))
        queue = &first;
    /* Only in a sum so long that an error bound would hide it. */
    n -= fault_is("dropped_term") && n > 30000;
    return REAL(CLBlastSdot)(n, dot_buffer, dot_offset, PASS_VECTOR(x), PASS_VECTOR(y), queue,
                             event);
}

CLBlastStatusCode CLBlastCdotc(size_t n, cl_mem dot_buffer, size_t dot_offset, VECTOR(x), VECTOR(y),
                               QUEUE) {
    return (fault_is("missed_conjugate") ? REAL(CLBlastCdotu) : REAL(CLBlastCdotc))(
        n, dot_buffer, dot_offset, PASS_VECTOR(x), PASS_VECTOR(y), queue, event);
}

static void round_to_float(cl_command_queue queue, cl_mem buffer, size_t position) {
    double value = 0;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, position * sizeof value, sizeof value, &value, 0,
                        NULL, NULL);
    value = (float)value;
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, position * sizeof value, sizeof value, &value, 0,
                         NULL, NULL);
}

CLBlastStatusCode CLBlastDaxpy(size_t n, double alpha, VECTOR(x), VECTOR(y), QUEUE) {
    CLBlastStatusCode status =
        REAL(CLBlastDaxpy)(n, fault_is("scalar_in_float") ? (float)alpha : alpha, PASS_VECTOR(x),
                           PASS_VECTOR(y), queue, event);
    for (size_t i = 0; fault_is("double_in_float") && i < n; i++)
        round_to_float(*queue, y_buffer, y_offset + i * y_inc);
    return status;
}

CLBlastStatusCode CLBlastSscal(size_t n, float alpha, VECTOR(x), QUEUE) {
    static cl_device_id first;
    if (fault_is("second_device")) {
        first = first ? first : device_of(*queue);
        if (device_of(*queue) != first)
            return CLBlastInvalidProgramExecutable;
    }
    static bool met_foreign_buffer;
    cl_context owner = NULL;
    bool foreign = g_getenv("FAULT") && strstr(g_getenv("FAULT"), "foreign_buffer") &&
                   clGetMemObjectInfo(x_buffer, CL_MEM_CONTEXT, sizeof(cl_context), &owner, NULL) ==
                       CL_SUCCESS &&
                   owner != context_of(*queue);
    met_foreign_buffer |= foreign;
    if (foreign && fault_is("dies_of_foreign_buffer"))
        abort();
    if (foreign || (met_foreign_buffer && fault_is("idle_after_foreign_buffer")))
        return CLBlastSuccess;
    if (met_foreign_buffer && fault_is("dies_after_foreign_buffer"))
        abort();
    return REAL(CLBlastSscal)(n, alpha, PASS_VECTOR(x), queue, event);
}

CLBlastStatusCode CLBlastSger(CLBlastLayout layout, size_t m, size_t n, float alpha, VECTOR(x),
                              VECTOR(y), MATRIX(a), QUEUE) {
    size_t line = layout == CLBlastLayoutColMajor ? m : n, lines = m + n - line;
    if (fault_is("into_padding") && a_ld > line && lines > 1)
        scribble(*queue, a_buffer, (ptrdiff_t)(a_offset + line));
    if (fault_is("accepts_short_leading_dimension") && a_ld < line)
        return CLBlastSuccess;
    return REAL(CLBlastSger)(layout, m, n, alpha, PASS_VECTOR(x), PASS_VECTOR(y), PASS_MATRIX(a),
                             queue, event);
}

CLBlastStatusCode CLBlastCtrmv(CLBlastLayout layout, CLBlastTriangle triangle,
                               CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, size_t n,
                               MATRIX(a), VECTOR(x), QUEUE) {
    if (fault_is("transpositions_exchanged") && a_transpose != CLBlastTransposeNo)
        a_transpose =
            a_transpose == CLBlastTransposeYes ? CLBlastTransposeConjugate : CLBlastTransposeYes;
    return REAL(CLBlastCtrmv)(layout, triangle, a_transpose, diagonal, n, PASS_MATRIX(a),
                              PASS_VECTOR(x), queue, event);
}

CLBlastStatusCode CLBlastSgemmWithTempBuffer(CLBlastLayout layout, CLBlastTranspose a_transpose,
                                             CLBlastTranspose b_transpose, size_t m, size_t n,
                                             size_t k, float alpha, MATRIX(a), MATRIX(b),
                                             float beta, MATRIX(c), QUEUE, cl_mem temp_buffer) {
    size_t bytes = 0;
    if (fault_is("past_temporary_buffer") && temp_buffer &&
        clGetMemObjectInfo(temp_buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL) == CL_SUCCESS)
        scribble(*queue, temp_buffer, (ptrdiff_t)(bytes / sizeof(float)));
    if (fault_is("temporary_buffer_unchecked"))
        temp_buffer = NULL;
    if (fault_is("event_before_tiles") && event) {
        clEnqueueMarkerWithWaitList(*queue, 0, NULL, event);
        event = NULL;
    }
    return REAL(CLBlastSgemmWithTempBuffer)(layout, a_transpose, b_transpose, m, n, k, alpha,
                                            PASS_MATRIX(a), PASS_MATRIX(b), beta, PASS_MATRIX(c),
                                            queue, event, temp_buffer);
}

CLBlastStatusCode CLBlastClearCache(void) {
    repeat_axpy_in_flight();
    return fault_is("cache_never_clears") ? CLBlastSuccess : REAL(CLBlastClearCache)();
}

static size_t work_per_thread;

size_t overridden_work_per_thread(void) {
    return work_per_thread;
}

CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char *kernel_name,
                                            CLBlastPrecision precision, size_t num_parameters,
                                            const char **parameters_names,
                                            const size_t *parameters_values) {
    if (fault_is("override_ignored"))
        return CLBlastSuccess;
    CLBlastStatusCode status = REAL(CLBlastOverrideParameters)(
        device, kernel_name, precision, num_parameters, parameters_names, parameters_values);
    for (size_t i = 0; status == CLBlastSuccess && i < num_parameters; i++)
        if (strcmp(parameters_names[i], "WPT") == 0)
            work_per_thread = parameters_values[i];
    return fault_is("override_never_refused") ? CLBlastSuccess : status;
}

CLBlastStatusCode CLBlastiSamax(size_t n, SLOT(imax), VECTOR(x), QUEUE) {
    return REAL(CLBlastiSamax)(n + fault_is("searches_too_far"), imax_buffer, imax_offset,
                               PASS_VECTOR(x), queue, event);
}
