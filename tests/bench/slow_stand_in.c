/* CLBlast with an SAXPY that has the fault which the variable SLOW names. */
#include <clblast_c.h>
#include <dlfcn.h>
#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 5000, RIGHT_CALLS = 2 };

static bool is(const char *fault) {
    return g_strcmp0(g_getenv("SLOW"), fault) == 0;
}

/* Waits for the device, and then half as long again as all that took. */
static void linger(cl_command_queue queue, gint64 start) {
    clFinish(queue);
    gint64 end = start + (g_get_monotonic_time() - start) * 3 / 2;
    while (g_get_monotonic_time() < end)
        continue;
}

static void allocate(cl_command_queue queue) {
    cl_context context = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    clReleaseMemObject(clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL));
}

/* Each round has a new worker, so a file tells the second that there was a first. */
static void interrupt_second_round(void) {
    static bool counted;
    if (!counted && g_file_test("first-round", G_FILE_TEST_EXISTS))
        kill(getppid(), SIGINT);
    counted = counted || g_file_set_contents("first-round", "", 0, NULL);
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    static __typeof__(CLBlastSaxpy) *real;
    static unsigned calls;
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "CLBlastSaxpy");
    calls++;
    if (is("skips") || (is("skips_repeats") && calls > RIGHT_CALLS && n == 1024))
        return CLBlastSuccess;
    if (is("allocates"))
        allocate(*queue);
    if (is("interrupts") && n == 1024)
        interrupt_second_round();
    if (is("allocates") || is("pauses") || is("interrupts") ||
        (is("pauses_every_other") && calls % 2))
        g_usleep(PAUSE_MICROSECONDS);
    gint64 start = g_get_monotonic_time();
    CLBlastStatusCode status =
        real(n, alpha, x_buffer, x_offset, x_inc, y_buffer, y_offset, y_inc, queue, event);
    if (is("by_half"))
        linger(*queue, start);
    return status;
}
