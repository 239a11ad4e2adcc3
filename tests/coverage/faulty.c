/* CLBlast with a SAXPY that aborts once its kernel has run if alpha is 3, and that skips an element
   if alpha is 5. */
#include <clblast_c.h>
#include <dlfcn.h>
#include <stdlib.h>

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    __typeof__(CLBlastSaxpy) *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "CLBlastSaxpy");
    CLBlastStatusCode status = real(alpha == 5 && n > 1 ? n - 1 : n, alpha, x_buffer, x_offset,
                                    x_inc, y_buffer, y_offset, y_inc, queue, event);
    if (alpha == 3 && status == CLBlastSuccess && clFinish(*queue) == CL_SUCCESS)
        abort();
    return status;
}
