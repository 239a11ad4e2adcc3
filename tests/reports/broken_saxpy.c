/* CLBlast with a SAXPY that ignores x_offset. With KILL_PARENT set, it kills the run instead. With
   CRASH_AT_ZERO or RETURN_AT_ZERO it does that where CLBlast has a known defect: when alpha is 0.
 */
#include <clblast_c.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    (void)x_offset;
    if (getenv("KILL_PARENT"))
        kill(getppid(), SIGKILL);
    if (alpha == 0 && getenv("CRASH_AT_ZERO"))
        abort();
    if (alpha == 0 && getenv("RETURN_AT_ZERO"))
        return clEnqueueMarkerWithWaitList(*queue, 0, NULL, event);
    __typeof__(CLBlastSaxpy) *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "CLBlastSaxpy");
    return real(n, alpha, x_buffer, 0, x_inc, y_buffer, y_offset, y_inc, queue, event);
}
