/* An application: one DSYRK on the first GPU, or else on the first device. With an argument, it
   first applies the emitted file that it is linked to. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>

enum { N = 300, K = 16, MOST_PLATFORMS = 8 };

CLBlastStatusCode clblast_apply_workarounds(cl_device_id device);

static cl_device_id first_device(void) {
    cl_platform_id platforms[MOST_PLATFORMS] = {0};
    cl_device_id device = NULL;
    clGetPlatformIDs(MOST_PLATFORMS, platforms, NULL);
    for (int i = 0; i < MOST_PLATFORMS && platforms[i] && !device; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL);
    if (!device)
        clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    return device;
}

int main(int count, char **arguments) {
    static double a[N][K], c[N][N];
    cl_device_id device = first_device();
    if (count > 1 && arguments[1][0] && clblast_apply_workarounds(device) != CLBlastSuccess)
        return 2;
    for (int i = 0; i < N * K; i++)
        a[i / K][i % K] = 1 + i % 7;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof a, a, NULL),
           out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof c, c, NULL);
    if (CLBlastDsyrk(CLBlastLayoutRowMajor, CLBlastTriangleUpper, CLBlastTransposeNo, N, K, 1, in,
                     0, K, 0, out, 0, N, &queue, NULL) != CLBlastSuccess ||
        clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof c, c, 0, NULL, NULL) != CL_SUCCESS)
        return 2;
    int wrong = 0;
    for (int row = 0; row < N; row++) {
        for (int column = row; column < N; column++) {
            double sum = 0;
            for (int i = 0; i < K; i++)
                sum += a[row][i] * a[column][i];
            wrong += c[row][column] != sum;
        }
    }
    printf("%d of %d elements are wrong\n", wrong, N * (N + 1) / 2);
    return 0;
}
