/* A stand-in for a bad release: CLBlast with an SSCAL that ignores x_offset and a DSCAL that
   crashes on one. */
#include <clblast_c.h>
#include <dlfcn.h>
#include <stdlib.h>

CLBlastStatusCode CLBlastSscal(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_command_queue *queue, cl_event *event) {
    (void)x_offset;
    __typeof__(CLBlastSscal) *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "CLBlastSscal");
    return real(n, alpha, x_buffer, 0, x_inc, queue, event);
}

CLBlastStatusCode CLBlastDscal(size_t n, double alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_command_queue *queue, cl_event *event) {
    if (x_offset)
        abort();
    __typeof__(CLBlastDscal) *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "CLBlastDscal");
    return real(n, alpha, x_buffer, 0, x_inc, queue, event);
}
