/* A program for `watch` that uses the buffers of its calls on other queues, or on an out-of-order
   one. With the argument "racy" it never waits, and otherwise it waits in every way that there is.
   Each step has its own n. */
#include <clblast_c.h>
#include <stdatomic.h>
#include <string.h>

enum { LENGTH = 64, BYTES = LENGTH * sizeof(float) };

static cl_context context;
static cl_command_queue first, second, loose;
static cl_mem x, y;
static cl_event done;
static float numbers[LENGTH];

static void axpy(cl_command_queue queue, size_t n, cl_event *event) {
    CLBlastSaxpy(n, 2, x, 0, 1, y, 0, 1, &queue, event);
}

static void read_y(cl_command_queue queue, size_t position, const cl_event *after) {
    clEnqueueReadBuffer(queue, y, CL_TRUE, position * sizeof(float), sizeof(float), &(float){0},
                        after != NULL, after, NULL);
}

static void write_x(cl_command_queue queue, cl_bool blocking, cl_event *event) {
    clEnqueueWriteBuffer(queue, x, blocking, 0, BYTES, numbers, 0, NULL, event);
}

/* Every other element, from that position on. */
static void read_y_by_rows(cl_command_queue queue, size_t position) {
    clEnqueueReadBufferRect(queue, y, CL_TRUE, (size_t[]){position * sizeof(float), 0, 0},
                            (size_t[]){0, 0, 0}, (size_t[]){sizeof(float), 4, 1}, 2 * sizeof(float),
                            0, 0, 0, (float[4]){0}, 0, NULL, NULL);
}

static void next_step(void) {
    clFinish(first);
    clFinish(second);
    clFinish(loose);
}

static void racy(void) {
    axpy(loose, 1, NULL);
    read_y(loose, 0, NULL);
    next_step();
    axpy(first, 2, &done);
    read_y(second, 1, NULL);
    next_step();
    axpy(loose, 3, NULL);
    write_x(loose, CL_TRUE, NULL);
    next_step();
    write_x(second, CL_FALSE, NULL);
    axpy(first, 4, NULL);
    next_step();
    axpy(loose, 5, NULL);
    CLBlastScopy(5, y, 0, 1, x, 32, 1, &loose, NULL);
    next_step();
    axpy(loose, 6, NULL);
    clWaitForEvents(1, &done);
    clEnqueueMapBuffer(loose, y, CL_TRUE, CL_MAP_READ, 0, BYTES, 0, NULL, NULL, NULL);
    next_step();
    CLBlastSaxpy(7, 2, x, 0, 1, y, 0, 2, &first, NULL);
    read_y_by_rows(second, 2);
}

static void CL_CALLBACK note_end(cl_event event, cl_int state, void *flag) {
    (void)event, (void)state;
    *(atomic_int *)flag = 1;
}

static void by_events(void) {
    axpy(loose, 1, &done);
    read_y(loose, 0, &done);
    axpy(loose, 2, &done);
    clWaitForEvents(1, &done);
    read_y(second, 0, NULL);
    axpy(loose, 3, &done);
    clFlush(loose);
    for (cl_int state = CL_QUEUED; state > CL_COMPLETE;)
        clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    read_y(loose, 0, NULL);
    static atomic_int ended;
    axpy(loose, 4, &done);
    clSetEventCallback(done, CL_COMPLETE, note_end, &ended);
    while (!ended)
        clFlush(loose);
    read_y(loose, 0, NULL);
    axpy(first, 5, NULL);
    write_x(first, CL_FALSE, &done);
    clFlush(first);
    read_y(second, 0, &done);
    axpy(second, 6, NULL);
}

static void by_queues(void) {
    axpy(loose, 7, NULL);
    clEnqueueBarrierWithWaitList(loose, 0, NULL, NULL);
    read_y(loose, 0, NULL);
    axpy(loose, 8, NULL);
    clEnqueueMarkerWithWaitList(loose, 0, NULL, &done);
    read_y(loose, 0, &done);
    axpy(first, 9, NULL);
    write_x(first, CL_TRUE, NULL);
    read_y(second, 0, NULL);
    cl_event gate = clCreateUserEvent(context, NULL);
    axpy(loose, 10, NULL);
    clEnqueueReadBuffer(second, y, CL_FALSE, 0, BYTES, numbers, 1, &gate, NULL);
    clFinish(loose);
    clSetUserEventStatus(gate, CL_COMPLETE);
}

static void by_keeping_apart(void) {
    axpy(loose, 11, NULL);
    read_y(loose, 11, NULL);
    clEnqueueReadBuffer(loose, x, CL_TRUE, 0, BYTES, numbers, 0, NULL, NULL);
    CLBlastSaxpy(11, 2, x, 0, 1, y, 11, 1, &loose, NULL);
    next_step();
    CLBlastSaxpy(12, 2, x, 0, 1, y, 0, 2, &first, NULL);
    read_y_by_rows(second, 1);
}

int main(int count, char **arguments) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    first = clCreateCommandQueue(context, device, 0, NULL);
    second = clCreateCommandQueue(context, device, 0, NULL);
    loose = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, numbers, NULL);
    y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, numbers, NULL);
    if (count > 1 && strcmp(arguments[1], "racy") == 0) {
        racy();
    } else {
        by_events();
        next_step();
        by_queues();
        next_step();
        by_keeping_apart();
    }
    next_step();
    return 0;
}
