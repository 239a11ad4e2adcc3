/** A thread that the JVM starts and whose work is a C function. */
final class NativeTask extends Thread {
    private final long context;

    NativeTask(long context) {
        this.context = context;
    }

    private static native void work(long context);

    @Override
    public void run() {
        work(context);
    }
}
