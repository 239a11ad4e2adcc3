package org.jocl.blast;

public final class CLBlast {
    public static int CLBlastOverrideParameters(org.jocl.cl_device_id device, String kernel,
                                                int precision, long count, String[] names,
                                                long[] values) {
        System.out.print(kernel + " " + precision);
        for (int i = 0; i < count; i++) {
            System.out.print(" " + names[i] + "=" + values[i]);
        }
        System.out.println();
        return 0;
    }
}
