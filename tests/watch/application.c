/* A program for `watch` to watch. Its first argument names what it does. */
#include <CL/cl_ext.h>
#include <clblast_c.h>
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { N = 64, THREADS = 4 };
#define COLUMNS CLBlastLayoutColMajor
#define PLAIN CLBlastTransposeNo

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static size_t count; /* the second argument */

/* Its elements are `value` times numbers from 1/2 to 3/2. */
static cl_mem buffer_of(size_t length, float value) {
    float *numbers = malloc(length * sizeof *numbers);
    for (size_t i = 0; i < length; i++)
        numbers[i] = value * (0.5F + (float)(i * 7919 % 1009) / 1009);
    cl_mem made =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, length * sizeof *numbers, numbers, NULL);
    free(numbers);
    return made;
}

static void put(cl_mem buffer, size_t position, float value) {
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, position * sizeof value, sizeof value, &value, 0,
                         NULL, NULL);
}

static void print_first(cl_mem buffer) {
    float value = 0;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL);
    printf("%a\n", value);
}

static void axpy_on(cl_command_queue where, cl_mem x, cl_mem y) {
    CLBlastSaxpy(N, 2, x, 0, 1, y, 0, 1, &where, NULL);
}

static void axpy(void) {
    cl_mem x = buffer_of(N + 8, 1234), y = buffer_of(N + 8, 1);
    for (size_t i = 0; i < (count ? count : 1); i++) {
        axpy_on(queue, x, y);
        if (i % 1000 == 999)
            clFinish(queue);
    }
    print_first(y);
}

static void opened(void) {
    __typeof__(CLBlastSscal) *scal = NULL;
    *(void **)&scal = dlsym(dlopen("libclblast.so.1", RTLD_NOW | RTLD_DEEPBIND), "CLBlastSscal");
    scal(N, 3, buffer_of(N, 1), 0, 1, &queue, NULL);
}

static void complex_scalars(void) {
    cl_mem x = buffer_of((size_t)4 * N, 1), y = buffer_of((size_t)4 * N, 1);
    CLBlastCaxpy(N, (cl_float2){{2, -3}}, x, 0, 1, y, 0, 1, &queue, NULL);
    CLBlastZaxpy(N, (cl_double2){{0.5, 4}}, x, 0, 1, y, 0, 1, &queue, NULL);
}

static void *own_queue(void *unused) {
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    axpy_on(own, buffer_of(N, 1), buffer_of(N, 1));
    clFinish(own);
    return unused;
}

static void *shared_output(void *buffers) {
    for (int i = 0; i < 25; i++)
        axpy_on(queue, ((cl_mem *)buffers)[0], ((cl_mem *)buffers)[1]);
    return NULL;
}

/* The first call is made alone, since CLBlast's cache is not safe to fill from several threads. */
static void in_threads(void *(*task)(void *)) {
    cl_mem buffers[] = {buffer_of(N, 1), buffer_of(N, 1)};
    axpy_on(queue, buffers[0], buffers[1]);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, task, buffers);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void threads(void) {
    in_threads(own_queue);
}

static void threads_on_one_buffer(void) {
    in_threads(shared_output);
}

static void held(void) {
    cl_mem x = buffer_of(N, 1), y = buffer_of(N, 1);
    axpy_on(queue, x, y);
    cl_event gate = clCreateUserEvent(context, NULL);
    clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL);
    axpy_on(queue, x, y);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(queue);
    axpy_on(queue, x, y);
    clFinish(queue);
    print_first(y);
}

static void out_of_order(void) {
    cl_command_queue loose =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    axpy_on(loose, buffer_of(N, 1), buffer_of(N, 1));
    clFinish(loose);
}

static void held_out_of_order(void) {
    queue = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    held();
}

static void crash(void) {
    axpy();
    abort();
}

static void leave_at_once(void) {
    axpy();
    _exit(0);
}

static void become_another(void) {
    axpy();
    execlp("true", "true", NULL);
}

static void subtract(void) {
    CLBlastSaxpy(N, -1, buffer_of(N, 1), 0, 1, buffer_of(N, 1), 0, 1, &queue, NULL);
}

static void wait_for_signal(void) {
    axpy();
    fflush(stdout);
    nanosleep(&(struct timespec){.tv_sec = 600}, NULL);
}

static void misuses(void) {
    cl_mem x = buffer_of(N, 1), a = buffer_of((size_t)N * N, 1);
    CLBlastSaxpy(N, 2, x, 1, 1, a, 0, 1, &queue, NULL);
    CLBlastSaxpy(N / 2, 2, x, 0, 1, x, N / 4, 1, &queue, NULL);
    CLBlastSger(COLUMNS, N, N, 1, x, 0, 1, x, 0, 1, a, 0, N - 1, &queue, NULL);
    CLBlastSscal(0, 1, x, 0, 1, &queue, NULL);
    CLBlastScopy(N, x, 0, 1, NULL, 0, 1, &queue, NULL);
    CLBlastSaxpyBatched(4, (float[]){1, 2}, x, (size_t[]){0, 8}, 1, a, (size_t[]){16, 18}, 1, 2,
                        &queue, NULL);
}

/* The even and the odd elements of one buffer, and a batch in no order. */
static void unusual_places(void) {
    cl_mem x = buffer_of(N, 1), y = buffer_of(N, 1);
    CLBlastSaxpy(N / 2, 2, x, 0, 2, x, 1, 2, &queue, NULL);
    CLBlastSaxpyBatched(4, (float[]){1, -2, 0.25F}, x, (size_t[]){9, 0, 9}, 1, y,
                        (size_t[]){40, 3, 17}, 1, 3, &queue, NULL);
}

static void not_a_number(void) {
    cl_mem x = buffer_of(N, 1);
    put(x, 5, NAN);
    axpy_on(queue, x, buffer_of(N, 1));
}

static void stale_output(void) {
    cl_mem z = buffer_of(N, 1);
    put(z, 5, NAN);
    CLBlastShad(N, 1, buffer_of(N, 1), 0, 1, buffer_of(N, 1), 0, 1, 0, z, 0, 1, &queue, NULL);
}

static void huge_norm(void) {
    CLBlastSnrm2(N, buffer_of(1, 0), 0, buffer_of(N, 1e25F), 0, 1, &queue, NULL);
}

static void overridden(void) {
    CLBlastOverrideParameters(device, "Xaxpy", CLBlastPrecisionSingle, 3,
                              (const char *[]){"VW", "WGS", "WPT"}, (size_t[]){1, 32, 2});
    axpy();
}

static void many_shapes(void) {
    cl_mem x = buffer_of(count, 1);
    for (size_t n = 1; n <= count; n++)
        CLBlastSscal(n, 1, x, 0, 1, &queue, NULL);
}

static void gemm_of(size_t side, size_t calls) {
    cl_mem a = buffer_of(side * side, 1), b = buffer_of(side * side, 1),
           c = buffer_of(side * side, 1);
    for (size_t i = 0; i < calls; i++) {
        CLBlastSgemm(CLBlastLayoutRowMajor, PLAIN, CLBlastTransposeYes, side, side, side, 1, a, 0,
                     side, b, 0, side, 0, c, 0, side, &queue, NULL);
        clFinish(queue);
    }
}

static void gemm_loop(void) {
    gemm_of(256, count);
}

static void large_gemm(void) {
    gemm_of(count, 1);
}

static void unimplemented(void) {
    axpy();
    CLBlastSrot(N, buffer_of(N, 1), 0, 1, buffer_of(N, 1), 0, 1, 1, 0, &queue, NULL);
}

static void incomplete_override(void) {
    CLBlastOverrideParameters(device, "Xaxpy", CLBlastPrecisionSingle, 1, (const char *[]){"VW"},
                              (size_t[]){1});
    axpy();
}

static void misspelt_override(void) {
    CLBlastOverrideParameters(device, "XAXPY", CLBlastPrecisionSingle, 3,
                              (const char *[]){"VW", "WGS", "WPT"}, (size_t[]){1, 32, 2});
}

static cl_mem flagged(cl_mem_flags flags) {
    return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, N * sizeof(float), (float[N]){1},
                          NULL);
}

static void wrong_flags(void) {
    CLBlastSaxpy(1, 2, flagged(CL_MEM_WRITE_ONLY), 0, 1, flagged(0), 0, 1, &queue, NULL);
    CLBlastSaxpy(2, 2, flagged(0), 0, 1, flagged(CL_MEM_READ_ONLY), 0, 1, &queue, NULL);
    CLBlastSaxpy(3, 2, flagged(0), 0, 1, flagged(CL_MEM_WRITE_ONLY), 0, 1, &queue, NULL);
}

static void right_flags(void) {
    cl_mem x = flagged(CL_MEM_READ_ONLY);
    CLBlastScopy(N, x, 0, 1, flagged(CL_MEM_WRITE_ONLY), 0, 1, &queue, NULL);
    CLBlastShad(N, 1, x, 0, 1, x, 0, 1, 0, flagged(CL_MEM_WRITE_ONLY), 0, 1, &queue, NULL);
}

/* The columns of A overlap, and those of B are all the same one. */
static void overlapping_columns(void) {
    CLBlastSgemmBatched(COLUMNS, PLAIN, PLAIN, 5, 4, 3, (float[]){1, 2}, buffer_of(12, 1),
                        (size_t[]){0, 3}, 2, buffer_of(4, 1), (size_t[]){1, 0}, 0, (float[]){1, 1},
                        buffer_of(40, 1), (size_t[]){0, 20}, 5, 2, &queue, NULL);
}

enum { MANY_THREADS = 32 };

static void *own_output(void *input) {
    cl_mem y = buffer_of(N, 1);
    for (int i = 0; i < 4; i++)
        axpy_on(queue, input, y);
    return NULL;
}

static void many_threads(void) {
    cl_mem x = buffer_of(N, 1);
    own_output(x);
    pthread_t all[MANY_THREADS];
    for (int i = 0; i < MANY_THREADS; i++)
        pthread_create(&all[i], NULL, own_output, x);
    for (int i = 0; i < MANY_THREADS; i++)
        pthread_join(all[i], NULL);
}

/* Both take the same kernel, so only the first compiles. */
static void small_then_large(void) {
    enum { LARGE = 100003 };
    cl_mem x = buffer_of(LARGE, 1), y = buffer_of(LARGE, 1);
    CLBlastSaxpy(7, 2, x, 0, 1, y, 0, 1, &queue, NULL);
    CLBlastSaxpy(LARGE, 2, x, 0, 1, y, 0, 1, &queue, NULL);
}

static void stale_pointer(void) {
    axpy();
    CLBlastSaxpy(N, 2, buffer_of(N, 1), 0, 1, buffer_of(N, 1), 0, 1, &queue, (cl_event *)8);
}

/* The second argument chooses the mistake. */
static void false_handle(void) {
    static float numbers[N] = {1, 2, 3};
    cl_mem x = buffer_of(N, 1), y = buffer_of(N, 1);
    for (int i = 0; i < 9; i++)
        axpy_on(queue, x, y);
    CLBlastSaxpy(N, 2, count == 1 ? (cl_mem)numbers : x, 0, 1, y, 0, 1,
                 count == 2 ? (cl_command_queue *)numbers : &queue, NULL);
}

static void confusions(void) {
    cl_mem x = buffer_of(N, 1), y = buffer_of(N, 1);
    CLBlastSscal(N, 2, clCreateBuffer(context, 0, N, NULL, NULL), 0, 1, &queue, NULL);
    CLBlastScopy(N / 2, x, N / 2 * sizeof(float), 1, y, 0, 1, &queue, NULL);
    CLBlastSger(CLBlastLayoutRowMajor, 4, 16, 1, x, 0, 1, x, 0, 1, y, 0, 4, &queue, NULL);
}

static void unchecked_status(void) {
    cl_event done = (cl_event)16;
    CLBlastSscal(0, 2, buffer_of(N, 1), 0, 1, &queue, &done);
    clWaitForEvents(1, &done);
}

/* Each work-item would take half a vector. */
static void impossible_override(void) {
    CLBlastOverrideParameters(device, "XgemvFast", CLBlastPrecisionSingle, 3,
                              (const char *[]){"VW2", "WGS2", "WPT2"}, (size_t[]){2, 32, 1});
    CLBlastSgemv(COLUMNS, PLAIN, N, N, 1, buffer_of((size_t)N * N, 1), 0, N, buffer_of(N, 1), 0, 1,
                 0, buffer_of(N, 1), 0, 1, &queue, NULL);
}

static void print_text(cl_device_info which) {
    char text[8192] = "";
    size_t size = 0;
    clGetDeviceInfo(device, which, 0, NULL, &size);
    clGetDeviceInfo(device, which, size < sizeof text ? size : 0, text, NULL);
    printf("%s\n", text);
}

/* It takes a GPU or nothing, and prints what that says about itself. */
static void on_a_gpu(void) {
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    context = clCreateContextFromType(
        (cl_context_properties[]){CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0},
        CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
    if (!context || clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL) != CL_SUCCESS)
        exit(3);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_device_type type = 0;
    cl_uint major = 0, minor = 0;
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major, &major, NULL);
    clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, sizeof minor, &minor, NULL);
    printf("%s %u.%u\n", type == CL_DEVICE_TYPE_GPU ? "GPU" : "other", major, minor);
    print_text(CL_DEVICE_VENDOR);
    print_text(CL_DEVICE_NAME);
    print_text(CL_DEVICE_EXTENSIONS);
    axpy();
}

static void syrk(void) {
    CLBlastSsyrk(COLUMNS, CLBlastTriangleUpper, PLAIN, count, 1, 1, buffer_of(count, 1), 0, count,
                 0, buffer_of(count * count, 1), 0, count, &queue, NULL);
}

static void override_xgemm(const size_t *values) {
    CLBlastOverrideParameters(device, "Xgemm", CLBlastPrecisionSingle, 16,
                              (const char *[]){"GEMMK", "KREG", "KWG", "KWI", "MDIMA", "MDIMC",
                                               "MWG", "NDIMB", "NDIMC", "NWG", "SA", "SB", "STRM",
                                               "STRN", "VWM", "VWN"},
                              values);
}

/* As a workaround does, it changes the parameters only of the devices that it knows by name. */
static void cured_syrk(void) {
    char name[256] = "";
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    if (strstr(name, "Skylake ULT GT2") || strstr(name, "Anvil"))
        override_xgemm((size_t[]){0, 1, 16, 2, 8, 8, 16, 8, 8, 16, 0, 0, 0, 0, 1, 1});
    syrk();
}

/* With these parameters, the kernel for NVIDIA's GPUs has instructions that only they know. */
static void shuffling_syrk(void) {
    override_xgemm((size_t[]){1, 1, 1, 1, 32, 32, 32, 1, 1, 32, 0, 0, 0, 0, 1, 1});
    syrk();
}

static void nothing(void) {}

int main(int argument_count, char **arguments) {
#define ROW(name)                                                                                  \
    { #name, name }
    static const struct {
        const char *name;
        void (*run)(void);
    } tasks[] = {ROW(axpy),
                 ROW(opened),
                 ROW(complex_scalars),
                 ROW(threads),
                 ROW(threads_on_one_buffer),
                 ROW(held),
                 ROW(out_of_order),
                 ROW(held_out_of_order),
                 ROW(crash),
                 ROW(leave_at_once),
                 ROW(become_another),
                 ROW(subtract),
                 ROW(wait_for_signal),
                 ROW(misuses),
                 ROW(unusual_places),
                 ROW(not_a_number),
                 ROW(stale_output),
                 ROW(huge_norm),
                 ROW(overridden),
                 ROW(many_shapes),
                 ROW(gemm_loop),
                 ROW(large_gemm),
                 ROW(unimplemented),
                 ROW(incomplete_override),
                 ROW(misspelt_override),
                 ROW(wrong_flags),
                 ROW(right_flags),
                 ROW(overlapping_columns),
                 ROW(many_threads),
                 ROW(small_then_large),
                 ROW(stale_pointer),
                 ROW(false_handle),
                 ROW(confusions),
                 ROW(unchecked_status),
                 ROW(impossible_override),
                 ROW(on_a_gpu),
                 ROW(syrk),
                 ROW(cured_syrk),
                 ROW(shuffling_syrk),
                 ROW(nothing)};
    cl_platform_id platform = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    count = argument_count > 2 ? strtoul(arguments[2], NULL, 10) : 0;
    for (size_t i = 0; queue && argument_count > 1 && i < sizeof tasks / sizeof *tasks; i++) {
        if (strcmp(tasks[i].name, arguments[1]) == 0) {
            tasks[i].run();
            return clFinish(queue) != CL_SUCCESS;
        }
    }
    return 2;
}
