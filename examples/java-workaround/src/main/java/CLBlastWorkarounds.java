// The place for the class that `clblast-conform workaround --emit java` prints. This one changes
// nothing, so `mvn verify` fails until `mvn -Pemit verify` has replaced it.
public final class CLBlastWorkarounds {
    private CLBlastWorkarounds() {}

    public static void apply(org.jocl.cl_device_id device) {}
}
