/* Faults of a valid SAXPY: wrong results, stray writes and deaths. */
#include "stand_in.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static CLBlastStatusCode last_element(axpy call) {
    return axpy_wrong_if(true, call);
}

static CLBlastStatusCode at_offsets(axpy call) {
    return axpy_wrong_if(call.x_offset > 0, call);
}

static CLBlastStatusCode every_other_call(axpy call) {
    static unsigned calls;
    return axpy_wrong_if(calls++ % 2 == 0, call);
}

static CLBlastStatusCode with_any_override(axpy call) {
    return axpy_wrong_if(overridden_work_per_thread() > 0, call);
}

static CLBlastStatusCode with_much_work_per_thread(axpy call) {
    return axpy_wrong_if(overridden_work_per_thread() >= 4, call);
}

static CLBlastStatusCode on_first_pocl_device(axpy call) {
    cl_device_id device = device_of(*call.queue), first = NULL;
    cl_platform_id platform = NULL;
    char name[256] = "";
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL);
    return axpy_wrong_if(device == first && g_str_has_prefix(name, "Portable"), call);
}

static CLBlastStatusCode then_scribble(axpy call, cl_mem buffer, ptrdiff_t position) {
    CLBlastStatusCode status = axpy_right(call);
    scribble(*call.queue, buffer, position);
    return status;
}

static CLBlastStatusCode into_gap(axpy call) {
    bool has_gap = call.n > 1 && call.y_inc > 1;
    return has_gap ? then_scribble(call, call.y, (ptrdiff_t)call.y_offset + 1) : axpy_right(call);
}

static CLBlastStatusCode past_the_end(axpy call) {
    return then_scribble(call, call.y, (ptrdiff_t)(call.y_offset + (call.n - 1) * call.y_inc + 1));
}

static CLBlastStatusCode far_before_the_buffer(axpy call) {
    return then_scribble(call, call.y, -1024);
}

static CLBlastStatusCode into_input(axpy call) {
    return then_scribble(call, call.x, (ptrdiff_t)call.x_offset);
}

/* The rest of x's buffer is poison, and zero times poison is not zero. */
static CLBlastStatusCode reads_past_the_end(axpy call) {
    CLBlastStatusCode status = axpy_right(call);
    call.x_offset += (call.n - 1) * call.x_inc + 1;
    call.n = 1;
    call.alpha = 0;
    axpy_right(call);
    return status;
}

static cl_mem own_buffer(axpy call) {
    return clCreateBuffer(context_of(*call.queue), CL_MEM_READ_WRITE, sizeof(float), NULL, NULL);
}

static CLBlastStatusCode past_own_buffer(axpy call) {
    cl_mem scratch = own_buffer(call);
    CLBlastStatusCode status = then_scribble(call, scratch, 1);
    clReleaseMemObject(scratch);
    return status;
}

/* A driver's new buffers often hold zeros, with which this would be right. */
static CLBlastStatusCode trusts_own_buffer(axpy call) {
    CLBlastStatusCode status = axpy_right(call);
    call.x = own_buffer(call);
    call.x_offset = 0;
    call.n = 1;
    axpy_right(call);
    clReleaseMemObject(call.x);
    return status;
}

/* Runs a kernel of two work-items on `buffer`, which it knows as x. */
static CLBlastStatusCode then_kernel(axpy call, cl_mem buffer, const char *body) {
    g_autofree char *source =
        g_strdup_printf("kernel void k(global volatile float *x, int size) { %s }", body);
    cl_program program =
        clCreateProgramWithSource(context_of(*call.queue), 1, (const char *[]){source}, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    size_t bytes = 0, items = 2;
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){(cl_int)(bytes / sizeof(float))});
    clEnqueueNDRangeKernel(*call.queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    return axpy_right(call);
}

static CLBlastStatusCode discarded_read(axpy call) {
    return then_kernel(call, call.x, "float unused = x[size];");
}

static CLBlastStatusCode on_own_buffer_if_bare(axpy call, const char *body) {
    if (parent_of(call.x))
        return axpy_right(call);
    cl_mem scratch = own_buffer(call);
    CLBlastStatusCode status = then_kernel(call, scratch, body);
    clReleaseMemObject(scratch);
    return status;
}

static CLBlastStatusCode past_own_buffer_if_bare(axpy call) {
    return on_own_buffer_if_bare(call, "x[size] = 1;");
}

static CLBlastStatusCode discarded_read_of_own_buffer(axpy call) {
    return on_own_buffer_if_bare(call, "float unused = x[size];");
}

static CLBlastStatusCode harmless_race(axpy call) {
    return then_kernel(call, call.x, "local volatile int shared; shared = get_local_id(0);");
}

static CLBlastStatusCode wrong_at_offsets_and_scribbling(axpy call) {
    CLBlastStatusCode status = at_offsets(call);
    if (call.x_offset > 0)
        scribble(*call.queue, call.x, (ptrdiff_t)call.x_offset);
    return status;
}

/* The three deaths come only with alpha -1, which one test of the quick tier alone uses. */
static CLBlastStatusCode crash(axpy call) {
    /* A raised signal would not do: a kernel compiler's handler returns from it. */
    if (call.alpha == -1)
        *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 0;
    return axpy_right(call);
}

static CLBlastStatusCode crash_after_twenty_calls(axpy call) {
    static int calls;
    call.alpha = ++calls > 20 ? -1 : call.alpha;
    return crash(call);
}

static CLBlastStatusCode negative_alpha_ignored(axpy call) {
    call.alpha = call.alpha == -1 ? 1 : call.alpha;
    return axpy_right(call);
}

static CLBlastStatusCode hang(axpy call) {
    if (call.alpha == -1)
        for (;;)
            pause();
    return axpy_right(call);
}

static CLBlastStatusCode crash_at_exit(axpy call) {
    if (call.alpha == -1)
        atexit(abort);
    return axpy_right(call);
}

static CLBlastStatusCode always_crash_at_exit(axpy call) {
    atexit(abort);
    return axpy_right(call);
}

/* A supervisor ends it during the wait. `watch` takes no signal from its program. */
static void interrupt_parent(void) {
    kill(getppid(), SIGTERM);
    sleep(3);
    abort();
}

static CLBlastStatusCode interrupted_at_exit(axpy call) {
    atexit(interrupt_parent);
    return axpy_right(call);
}

/* Only the first call of an application strays, so a replay cannot repeat that. Later ones are
 * wrong. */
static CLBlastStatusCode strays_then_is_wrong(axpy call) {
    static unsigned calls;
    if (g_getenv("CLBLAST_CONFORM_WATCH") && calls++ == 0)
        scribble(*call.queue, call.y, (ptrdiff_t)call.n + 1);
    return axpy_wrong_if(calls > 1, call);
}

static CLBlastStatusCode always_crash(axpy call) {
    call.alpha = -1;
    return crash(call);
}

/* An application has no time limit, so there it is ended as a user would end it. */
static CLBlastStatusCode always_hang(axpy call) {
    alarm(g_getenv("CLBLAST_CONFORM_WATCH") ? 1 : 0);
    call.alpha = -1;
    return hang(call);
}

const axpy_fault result_faults[] = {
    {"strays_then_is_wrong", strays_then_is_wrong},
    {"always_crash", always_crash},
    {"always_hang", always_hang},
    {"last_element", last_element},
    {"at_offsets", at_offsets},
    {"every_other_call", every_other_call},
    {"with_any_override", with_any_override},
    {"with_much_work_per_thread", with_much_work_per_thread},
    {"on_first_pocl_device", on_first_pocl_device},
    {"into_gap", into_gap},
    {"past_the_end", past_the_end},
    {"far_before_the_buffer", far_before_the_buffer},
    {"into_input", into_input},
    {"reads_past_the_end", reads_past_the_end},
    {"past_own_buffer", past_own_buffer},
    {"trusts_own_buffer", trusts_own_buffer},
    {"past_own_buffer_if_bare", past_own_buffer_if_bare},
    {"discarded_read", discarded_read},
    {"discarded_read_of_own_buffer", discarded_read_of_own_buffer},
    {"harmless_race", harmless_race},
    {"wrong_at_offsets_and_scribbling", wrong_at_offsets_and_scribbling},
    {"crash", crash},
    {"crash_after_twenty_calls", crash_after_twenty_calls},
    {"negative_alpha_ignored", negative_alpha_ignored},
    {"hang", hang},
    {"crash_at_exit", crash_at_exit},
    {"always_crash_at_exit", always_crash_at_exit},
    {"interrupted_at_exit", interrupted_at_exit},
    {NULL},
};
