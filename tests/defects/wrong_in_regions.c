/* A CLBlast that is wrong in a new way, but only in calls that a listed defect spoils already. */
#include <clblast_c.h>
#include <dlfcn.h>
#include <glib.h>

#define REAL(name) (G_GNUC_EXTENSION(__typeof__(&name)) dlsym(RTLD_NEXT, #name))

CLBlastStatusCode CLBlastSnrm2(const size_t n, cl_mem nrm2_buffer, const size_t nrm2_offset,
                               cl_mem x_buffer, const size_t x_offset, const size_t x_inc,
                               cl_command_queue *queue, cl_event *event) {
    CLBlastStatusCode status =
        REAL(CLBlastSnrm2)(n, nrm2_buffer, nrm2_offset, x_buffer, x_offset, x_inc, queue, event);
    float norm = 1;
    size_t at = nrm2_offset * sizeof norm;
    if (status == CLBlastSuccess)
        clEnqueueReadBuffer(*queue, nrm2_buffer, CL_TRUE, at, sizeof norm, &norm, 0, NULL, NULL);
    if (norm == 0)
        clEnqueueWriteBuffer(*queue, nrm2_buffer, CL_TRUE, at, sizeof norm, &(float){1e-20F}, 0,
                             NULL, NULL);
    return status;
}

CLBlastStatusCode CLBlastSsyrk(const CLBlastLayout layout, const CLBlastTriangle triangle,
                               const CLBlastTranspose a_transpose, const size_t n, const size_t k,
                               const float alpha, cl_mem a_buffer, const size_t a_offset,
                               const size_t a_ld, const float beta, cl_mem c_buffer,
                               const size_t c_offset, const size_t c_ld, cl_command_queue *queue,
                               cl_event *event) {
    return REAL(CLBlastSsyrk)(layout, triangle, a_transpose, n, k, n > 64 ? 2 * alpha : alpha,
                              a_buffer, a_offset, a_ld, beta, c_buffer, c_offset, c_ld, queue,
                              event);
}
