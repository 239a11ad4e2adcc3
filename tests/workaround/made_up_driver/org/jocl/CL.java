package org.jocl;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** See driver.c. It hides the jar's class of this name, as the others here do. */
public final class CL {
    public static final int CL_DEVICE_TYPE = 10, CL_DEVICE_VENDOR = 1, CL_DEVICE_EXTENSIONS = 2,
                            CL_DEVICE_NAME = 3, CL_DEVICE_OPENCL_C_VERSION = 4;
    public static final long CL_DEVICE_TYPE_CPU = 2, CL_DEVICE_TYPE_GPU = 4,
                             CL_DEVICE_TYPE_ACCELERATOR = 8;
    private static String[] answers;

    public static int clGetDeviceInfo(cl_device_id device, int which, long room, Pointer value,
                                      long[] size) {
        byte[] text = answers[Math.min(which, 4)].getBytes(StandardCharsets.UTF_8);
        if (which == CL_DEVICE_TYPE) {
            ((long[])value.array)[0] = Long.parseLong(answers[0]);
        } else if (which == 0x4000 || which == 0x4001) {
            ((int[])value.array)[0] = text[which - 0x4000] - '0';
        } else if (value != null) {
            System.arraycopy(text, 0, value.array, 0, text.length);
        } else {
            size[0] = text.length + 1;
        }
        return 0;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        for (int first = 0; first < arguments.length; first += 5) {
            answers = Arrays.copyOfRange(arguments, first, first + 5);
            Class.forName("CLBlastWorkarounds")
                .getMethod("apply", cl_device_id.class)
                .invoke(null, new cl_device_id());
            System.out.println(".");
        }
    }
}
