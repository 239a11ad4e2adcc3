/* Wraps the real CLBlast. Its SAXPY is right, and prints in the way that FAULT names. */
#include <clblast_c.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static gboolean fault_is(const char *name) {
    return g_strcmp0(g_getenv("FAULT"), name) == 0;
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    static unsigned calls;
    if (fault_is("while_building") && calls++ == 0)
        puts("Preparing the kernels");
    CLBlastStatusCode status =
        (G_GNUC_EXTENSION(__typeof__(&CLBlastSaxpy)) dlsym(RTLD_NEXT, __func__))(
            n, alpha, x_buffer, x_offset, x_inc, y_buffer, y_offset, y_inc, queue, event);
    if (fault_is("printf") && n > 4)
        printf("Length %zu\n", n);
    if (fault_is("stderr"))
        fprintf(stderr, "Status %d\n", status);
    if (fault_is("write") && write(STDOUT_FILENO, "Done\n", 5) < 0)
        return CLBlastUnknownError;
    if (fault_is("explains") && status != CLBlastSuccess)
        fprintf(stderr, "Refused with %d\n", status);
    return status;
}
