import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;

/**
 * An application in small: it loads JOCLBlast, swaps two vectors with it, and checks them.
 *
 * <p>Each argument is a class path for a class loader of its own; with none, it uses its own
 * loader. The property conform.device is P:D, and without it the classes are only loaded. It works
 * by reflection, so that it builds without the jars and can reach into any loader.
 */
public final class LoadingProbe {
    private static final String BLAST = "org.jocl.blast.CLBlast";
    private static final long CL_DEVICE_TYPE_ALL = 0xFFFFFFFFL;
    private static final long CL_MEM_COPY_HOST_PTR = 1 << 5;
    private static final float[] X = {1, 2, 3, 4};
    private static final float[] Y = {-5, -6, -7, -8};
    private static final long BYTES = 4L * X.length;

    /** Makes the call on two cl_mem and a cl_command_queue, and returns its status. */
    public interface Swap {
        int call(long n, Object x, Object y, Object queue) throws Exception;
    }

    private final ClassLoader loader;

    public LoadingProbe(ClassLoader loader) {
        this.loader = loader;
    }

    public static void main(String[] classPaths) {
        try {
            if (classPaths.length == 0) {
                new LoadingProbe(LoadingProbe.class.getClassLoader()).run();
            }
            // A loader that was collected would free its libraries for the next one.
            LoadingProbe[] alive = new LoadingProbe[classPaths.length];
            for (int i = 0; i < alive.length; i++) {
                alive[i] = new LoadingProbe(loaderFor(classPaths[i]));
                alive[i].run();
            }
            succeed();
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    public static void succeed() {
        System.out.println("conform: done");
        System.exit(0);
    }

    public static void fail(Throwable thrown) {
        System.out.println("conform: threw");
        for (Throwable each = thrown; each != null; each = each.getCause()) {
            // JOCL puts whole stack traces into its message. Only their first lines say anything.
            for (String line : each.toString().split("\\R")) {
                if (line.matches("[\\w.$]+(Error|Exception)\\b.*")) {
                    System.out.println(line);
                }
            }
        }
        for (Throwable later : thrown.getSuppressed()) {
            System.out.println("From then on, the application sees only " + later);
        }
        System.exit(1);
    }

    private static ClassLoader loaderFor(String classPath) throws Exception {
        String[] entries = classPath.split(File.pathSeparator);
        URL[] urls = new URL[entries.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = new File(entries[i]).toURI().toURL();
        }
        return new URLClassLoader(urls, LoadingProbe.class.getClassLoader());
    }

    /** Only the first touch of a class tells why it cannot be initialised. */
    private Class<?> type(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name, true, loader);
        } catch (LinkageError first) {
            try {
                Class.forName(name, true, loader);
            } catch (LinkageError later) {
                first.addSuppressed(later);
            }
            throw first;
        }
    }

    private void run() throws Exception {
        type("org.jocl.CL");
        type(BLAST);
        if (System.getProperty("conform.device") != null) {
            check((n, x, y, q) -> (int)call(BLAST, "CLBlastSswap", n, x, 0, 1, y, 0, 1, q, null));
        }
    }

    private Object call(String owner, String name, Object... arguments) throws Exception {
        for (Method method : type(owner).getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                try {
                    return method.invoke(null, arguments);
                } catch (InvocationTargetException wrapper) {
                    if (wrapper.getCause() instanceof Error) {
                        throw(Error) wrapper.getCause();
                    }
                    throw(Exception) wrapper.getCause();
                }
            }
        }
        throw new NoSuchMethodException(owner + "." + name);
    }

    private Object cl(String name, Object... arguments) throws Exception {
        return call("org.jocl.CL", name, arguments);
    }

    private Object pointer(float[] values) throws Exception {
        return type("org.jocl.Pointer").getMethod("to", float[].class).invoke(null, values);
    }

    private Object[] handles(String kind, int count) throws Exception {
        return (Object[])Array.newInstance(type("org.jocl." + kind), count);
    }

    private Object device() throws Exception {
        String[] place = System.getProperty("conform.device").split(":");
        Object[] platforms = handles("cl_platform_id", Integer.parseInt(place[0]) + 1);
        Object[] devices = handles("cl_device_id", Integer.parseInt(place[1]) + 1);
        cl("clGetPlatformIDs", platforms.length, platforms, null);
        Object platform = platforms[platforms.length - 1];
        cl("clGetDeviceIDs", platform, CL_DEVICE_TYPE_ALL, devices.length, devices, null);
        return devices[devices.length - 1];
    }

    private Object buffer(Object context, float[] values) throws Exception {
        return cl("clCreateBuffer", context, CL_MEM_COPY_HOST_PTR, BYTES, pointer(values), null);
    }

    private void expect(Object queue, Object buffer, float[] right) throws Exception {
        float[] got = new float[right.length];
        cl("clEnqueueReadBuffer", queue, buffer, true, 0, BYTES, pointer(got), 0, null, null);
        if (!Arrays.equals(got, right)) {
            throw new AssertionError("SSWAP left " + Arrays.toString(got) + ", not " +
                                     Arrays.toString(right));
        }
    }

    public void check(Swap swap) throws Exception {
        cl("setExceptionsEnabled", true);
        Object[] device = handles("cl_device_id", 1);
        device[0] = device();
        Object context = cl("clCreateContext", null, 1, device, null, null, null);
        Object queue = cl("clCreateCommandQueue", context, device[0], 0, null);
        Object x = buffer(context, X);
        Object y = buffer(context, Y);
        int status = swap.call(X.length, x, y, queue);
        if (status != 0) {
            throw new AssertionError("SSWAP returned status " + status);
        }
        expect(queue, x, Y);
        expect(queue, y, X);
    }
}
