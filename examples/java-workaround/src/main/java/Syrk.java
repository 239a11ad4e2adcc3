import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.blast.CLBlast;
import org.jocl.blast.CLBlastLayout;
import org.jocl.blast.CLBlastTranspose;
import org.jocl.blast.CLBlastTriangle;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;

/** Computes the upper triangle of A times its transpose, and counts the wrong elements. */
public final class Syrk {
    private static final int N = 300, K = 16;

    private static cl_mem upload(cl_context context, double[] values) {
        return CL.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR,
                                 (long)Sizeof.cl_double * values.length, Pointer.to(values), null);
    }

    private static int countWrong(double[] a, double[] c) {
        int wrong = 0;
        for (int row = 0; row < N; row++) {
            for (int column = row; column < N; column++) {
                double sum = 0;
                for (int i = 0; i < K; i++) {
                    sum += a[row * K + i] * a[column * K + i];
                }
                wrong += c[row * N + column] == sum ? 0 : 1;
            }
        }
        return wrong;
    }

    @SuppressWarnings("deprecation") // OpenCL 1.2 has no other way to make a queue.
    public static void main(String[] arguments) {
        CL.setExceptionsEnabled(true);
        CLBlast.setExceptionsEnabled(true);
        cl_platform_id[] platforms = new cl_platform_id[1];
        cl_device_id[] devices = new cl_device_id[1];
        CL.clGetPlatformIDs(1, platforms, null);
        CL.clGetDeviceIDs(platforms[0], CL.CL_DEVICE_TYPE_ALL, 1, devices, null);

        CLBlastWorkarounds.apply(devices[0]);

        cl_context context = CL.clCreateContext(null, 1, devices, null, null, null);
        cl_command_queue queue = CL.clCreateCommandQueue(context, devices[0], 0, null);
        double[] a = new double[N * K], c = new double[N * N];
        for (int i = 0; i < a.length; i++) {
            a[i] = 1 + i % 7;
        }
        cl_mem onDeviceA = upload(context, a), onDeviceC = upload(context, c);
        CLBlast.CLBlastDsyrk(CLBlastLayout.CLBlastLayoutRowMajor,
                             CLBlastTriangle.CLBlastTriangleUpper,
                             CLBlastTranspose.CLBlastTransposeNo, N, K, 1, onDeviceA, 0, K, 0,
                             onDeviceC, 0, N, queue, null);
        CL.clEnqueueReadBuffer(queue, onDeviceC, true, 0, (long)Sizeof.cl_double * c.length,
                               Pointer.to(c), 0, null, null);
        System.out.println(countWrong(a, c) + " of " + N * (N + 1) / 2 + " elements are wrong");
    }
}
