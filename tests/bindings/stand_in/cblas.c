/* One CBLAS function for each way of passing arguments and results, computed by CLBlast's C API. */
#include "faults.h"

#include <clblast_c.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* By this, reports say that they are about a stand-in. */
const char clblast_conform_netlib_stand_in[] = "";

void cblas_xerbla(int position, const char *name, const char *format, ...) __attribute__((weak));
void cblas_saxpy(int n, float alpha, const float *x, int x_inc, float *y, int y_inc);
void cblas_cscal(int n, const void *alpha, void *x, int x_inc);
double cblas_ddot(int n, const double *x, int x_inc, const double *y, int y_inc);
void cblas_cdotu_sub(int n, const void *x, int x_inc, const void *y, int y_inc, void *dot);
int cblas_isamax(int n, const float *x, int x_inc);
void cblas_sger(int layout, int m, int n, float alpha, const float *x, int x_inc, const float *y,
                int y_inc, float *a, int a_ld);

/* `count` runs of `size` bytes, `step` bytes apart, which lie side by side on the device. */
typedef struct {
    char *first;
    size_t count, size;
    ptrdiff_t step;
    cl_mem buffer;
} operand;

typedef struct {
    cl_context context;
    cl_command_queue queue;
    operand operands[3];
    size_t count;
} session;

static cl_uint chosen(const char *variable) {
    return g_getenv(variable) ? (cl_uint)strtoul(g_getenv(variable), NULL, 10) : 0;
}

static session begin(void) {
    enum { MOST = 16 };
    cl_platform_id platforms[MOST];
    cl_device_id devices[MOST];
    clGetPlatformIDs(MOST, platforms, NULL);
    clGetDeviceIDs(platforms[chosen("CLBLAST_PLATFORM")], CL_DEVICE_TYPE_ALL, MOST, devices, NULL);
    cl_device_id device = devices[fault_is("first_device") ? 0 : chosen("CLBLAST_DEVICE")];
    static int contexts;
    if (fault_is("runs_out_of_contexts") && ++contexts > 20)
        throw_status(CL_OUT_OF_HOST_MEMORY);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    return (session){.context = context, .queue = clCreateCommandQueue(context, device, 0, NULL)};
}

static cl_mem upload(session *self, operand added) {
    if (fault_is("no_large_buffers") && added.count > 1000)
        throw_status(CL_INVALID_BUFFER_SIZE);
    g_autofree char *packed = g_malloc(added.count * added.size);
    for (size_t i = 0; i < added.count; i++)
        memcpy(packed + i * added.size, added.first + (ptrdiff_t)i * added.step, added.size);
    added.buffer = clCreateBuffer(self->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                  added.count * added.size, packed, NULL);
    self->operands[self->count++] = added;
    return added.buffer;
}

static cl_mem vector(session *self, const void *x, int n, int increment, size_t size) {
    ptrdiff_t step = (fault_is("sign_ignored") ? abs(increment) : increment) * (ptrdiff_t)size;
    if (fault_is("whole_increments"))
        (void)((const volatile char *)x)[(size_t)(n * abs(increment)) * size - 1];
    char *first = (char *)x + (step < 0 ? (1 - n) * step : 0);
    return upload(self, (operand){.first = first, .count = (size_t)n, .size = size, .step = step});
}

/* The operand that came last is the output. */
static void end(session *self, int status) {
    const operand *output = &self->operands[self->count - 1];
    char *packed = g_malloc(output->count * output->size);
    clEnqueueReadBuffer(self->queue, output->buffer, CL_TRUE, 0, output->count * output->size,
                        packed, 0, NULL, NULL);
    for (size_t i = 0; i < output->count; i++)
        memcpy(output->first + (ptrdiff_t)i * output->step, packed + i * output->size,
               output->size);
    g_free(packed);
    for (size_t i = 0; i < self->count; i++)
        clReleaseMemObject(self->operands[i].buffer);
    clReleaseCommandQueue(self->queue);
    clReleaseContext(self->context);
    if (status != CLBlastSuccess)
        throw_status(status);
}

static bool is_empty(int n) {
    if (n == 0 && fault_is("zero_throws"))
        throw_status(CLBlastInvalidDimension);
    return n <= 0;
}

void cblas_saxpy(int n, float alpha, const float *x, int x_inc, float *y, int y_inc) {
    if (is_empty(n))
        return;
    session call = begin();
    cl_mem from = vector(&call, x, n, x_inc, sizeof *x), to = vector(&call, y, n, y_inc, sizeof *y);
    end(&call, CLBlastSaxpy((size_t)n, fault_is("netlib_api") ? -alpha : alpha, from, 0, 1, to, 0,
                            1, &call.queue, NULL));
}

void cblas_cscal(int n, const void *alpha, void *x, int x_inc) {
    if (is_empty(n))
        return;
    cl_float2 scalar;
    memcpy(&scalar, alpha, sizeof scalar);
    session call = begin();
    cl_mem both = vector(&call, x, n, x_inc, sizeof scalar);
    end(&call, CLBlastCscal((size_t)n, scalar, both, 0, 1, &call.queue, NULL));
}

static void reduce(__typeof__(&CLBlastDdot) dot, int n, const void *x, int x_inc, const void *y,
                   int y_inc, void *result) {
    enum { SIZE = 8 };
    memset(result, fault_is("empty_sum_unset") ? 1 : 0, SIZE);
    if (is_empty(n))
        return;
    session call = begin();
    cl_mem left = vector(&call, x, n, x_inc, SIZE), right = vector(&call, y, n, y_inc, SIZE),
           sum = vector(&call, result, 1, 1, SIZE);
    end(&call, dot((size_t)n, sum, 0, left, 0, 1, right, 0, 1, &call.queue, NULL));
}

double cblas_ddot(int n, const double *x, int x_inc, const double *y, int y_inc) {
    double sum = 0;
    reduce(CLBlastDdot, n, x, x_inc, y, y_inc, &sum);
    return sum;
}

void cblas_cdotu_sub(int n, const void *x, int x_inc, const void *y, int y_inc, void *dot) {
    reduce(CLBlastCdotu, n, x, x_inc, y, y_inc, dot);
}

int cblas_isamax(int n, const float *x, int x_inc) {
    int index = 0;
    if (is_empty(n))
        return 0;
    session call = begin();
    cl_mem from = vector(&call, x, n, x_inc, sizeof *x),
           to = vector(&call, &index, 1, 1, sizeof index);
    end(&call, CLBlastiSamax((size_t)n, to, 0, from, 0, 1, &call.queue, NULL));
    return index + fault_is("counts_from_one");
}

void cblas_sger(int layout, int m, int n, float alpha, const float *x, int x_inc, const float *y,
                int y_inc, float *a, int a_ld) {
    bool by_rows = layout == CLBlastLayoutRowMajor;
    int along = by_rows ? n : m, lines = by_rows ? m : n;
    if ((!by_rows && layout != CLBlastLayoutColMajor) || m < 0 || n < 0 || !x_inc || !y_inc ||
        a_ld < MAX(along, 1)) {
        if (cblas_xerbla && !fault_is("silent_refusal"))
            cblas_xerbla(1, "cblas_sger", "");
        return;
    }
    if (is_empty(m) || is_empty(n))
        return;
    session call = begin();
    cl_mem left = vector(&call, x, m, x_inc, sizeof *x),
           right = vector(&call, y, n, y_inc, sizeof *y),
           matrix = upload(&call, (operand){.first = (char *)a,
                                            .count = (size_t)lines,
                                            .size = (size_t)along * sizeof *a,
                                            .step = a_ld * (ptrdiff_t)sizeof *a});
    end(&call, CLBlastSger((CLBlastLayout)layout, (size_t)m, (size_t)n, alpha, left, 0, 1, right, 0,
                           1, matrix, 0, (size_t)along, &call.queue, NULL));
}
