/* A stand-in for a CLBlast whose host code has the edit that the variable EDIT names. */
#include <clblast_c.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

static bool is(const char *edit) {
    return g_strcmp0(g_getenv("EDIT"), edit) == 0;
}

#define REAL(name) (G_GNUC_EXTENSION(__typeof__(&name)) dlsym(RTLD_NEXT, #name))

/* As a new entry of the database would, with a set that no device can run. */
static void retune(cl_command_queue queue) {
    cl_device_id device = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    REAL(CLBlastOverrideParameters)
    (device, "Xaxpy", CLBlastPrecisionSingle, 3, (const char *[]){"VW", "WGS", "WPT"},
     (const size_t[]){1, 16384, 1});
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    bool rare = alpha == -1;
    if (is("parameters"))
        retune(*queue);
    static bool has_talked;
    if (is("talks_once") && !has_talked)
        has_talked = fputs("no entry for this device\n", stderr) >= 0;
    if (is("peeks") && rare) {
        float first = 0;
        clEnqueueReadBuffer(*queue, x_buffer, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL);
    }
    CLBlastStatusCode status = REAL(CLBlastSaxpy)(
        n, is("scalar") && rare ? 1 : alpha, is("buffer") && rare ? y_buffer : x_buffer, x_offset,
        x_inc, y_buffer, y_offset, y_inc, queue, event);
    if (is("crash") && rare)
        abort();
    return is("status") && rare ? CLBlastUnknownError : status;
}
