/* Faults of what surrounds a working driver: device files, variables, its cache, a second loader.
 */
#include "staging.h"

#define RUN_ONE "run", "--test", "numeric.direct.saxpy.sizes"

/* The doctor looks past the loader for drivers, so the machine's own must come up empty. */
#define NO_POCL "POCL_DEVICES=absent"

/* Runs a script as the root of namespaces of its own, or skips the test. */
static finished *in_namespace(const char *const *environment, const char *script) {
    finished *run = harness_run(
        environment, WORDS("sh", "-c", "unshare -Urm true || exit 77; exec unshare -Urm \"$@\"",
                           "sh", "sh", "-c", script, CONFORM_PROGRAM));
    if (run->status == 77) {
        print_message("This needs user and mount namespaces: %s", run->err);
        finished_free(run);
        skip();
    }
    return run;
}

/* /dev has a file of the given mode, and nobody may override that. */
static finished *with_device_file(const char *name, const char *mode, const char *driver) {
    return in_namespace(
        WORDS(FAKE, NO_POCL, text_of("FAKE_DRIVER=%s", driver),
              text_of("FAKE_DEVICE_FILE=/dev/%s", name)),
        text_of(
            "rm -rf dev && mkdir dev && touch dev/null dev/urandom dev/%s && chmod %s dev/%s && "
            "mount --bind /dev/null dev/null && mount --bind /dev/urandom dev/urandom && "
            "mount -n --rbind dev /dev && setpriv --bounding-set -all --inh-caps -all true || exit "
            "77\n"
            "exec setpriv --bounding-set -all --inh-caps -all \"$0\" doctor",
            name, mode, name));
}

TEST(the_device_file_is_closed) {
    for (const char *const *name = WORDS("kfd", "mali0", "kgsl-3d0", "galcore"); *name; name++) {
        g_autoptr(finished) closed = with_device_file(*name, "000", "k");
        assert_contains(closed->out, "[device-permission]");
        assert_contains(closed->out, text_of("/dev/%s", *name));
    }
    g_autoptr(finished) open = with_device_file("mali0", "600", "k");
    assert_contains(open->out, "Fake GPU platform, with 1 device");
    assert_lacks(open->out, "[device-permission]");
}

TEST(wsl_offers_no_gpu) {
    g_autoptr(finished) without = with_device_file("dxg", "600", "c");
    assert_contains(without->out, "[no-gpu-under-wsl]");
    g_autoptr(finished) with = with_device_file("dxg", "600", "g");
    assert_lacks(with->out, "[no-gpu-under-wsl]");
}

TEST(rusticl_is_not_enabled) {
    g_autoptr(finished) run =
        staging_doctor(WORDS(FAKE, NO_POCL, "FAKE_DRIVER=r", "RUSTICL_ENABLE"), NULL);
    assert_findings(run, "driver-not-enabled");
    assert_contains(run->out, "export RUSTICL_ENABLE=");
    g_autoptr(finished) enabled =
        staging_doctor(WORDS(FAKE, NO_POCL, "FAKE_DRIVER=r", "RUSTICL_ENABLE=iris"), NULL);
    assert_lacks(enabled->out, "driver-not-enabled");
    g_autoptr(finished) beside_gpu =
        staging_doctor(WORDS(FAKE, NO_POCL, "FAKE_DRIVER=gr", "RUSTICL_ENABLE"), NULL);
    assert_lacks(beside_gpu->out, "driver-not-enabled");
}

static void assert_machine_is_blamed(const finished *run) {
    assert_status(run, 2);
    assert_contains(run->err, "cannot write its kernel cache");
    assert_lacks(run->out, "FAIL");
}

TEST(the_kernel_cache_cannot_be_made) {
    const char *const *environment = WORDS("POCL_CACHE_DIR=/dev/null/x");
    g_autoptr(finished) doctor = staging_doctor(environment, NULL);
    assert_findings(doctor, "kernel-cache-unusable");
    g_autoptr(finished) run = harness_conform(environment, WORDS(RUN_ONE));
    assert_machine_is_blamed(run);
}

#define SMALL_CACHE                                                                                \
    "mkdir -p cache && mount -t tmpfs -o size=%s none cache || exit 77\nexport "                   \
    "POCL_CACHE_DIR=$PWD/cache\n"

TEST(the_kernel_cache_is_full) {
    staging_need_device();
    g_autoptr(finished) run =
        in_namespace(NULL, text_of(SMALL_CACHE "\"$0\" run --routine saxpy --device pocl", "64k"));
    assert_machine_is_blamed(run);
}

/* Another program takes the room once the first kernel is there. */
#define WHILE_CACHE_FILLS(command)                                                                 \
    SMALL_CACHE command                                                                            \
        " & run=$!\n"                                                                              \
        "while kill -0 $run && ! find cache -name '*.so' | grep -q .; do sleep 0.05; done\n"       \
        "while kill -0 $run; do cat /dev/zero >>cache/other; sleep 0.05; done 2>/dev/null\n"       \
        "wait $run"

#define RUN_SEVERAL "\"$0\" run --routine axpy,scal,swap --binding direct --device pocl"

TEST(the_kernel_cache_fills_during_a_run) {
    staging_need_device();
    g_autoptr(finished) run = in_namespace(NULL, text_of(WHILE_CACHE_FILLS(RUN_SEVERAL), "32m"));
    assert_machine_is_blamed(run);
}

#define SWEEP                                                                                      \
    "\"$0\" run --as-device all --routine saxpy,sscal,sswap --device pocl --tuning "               \
    "'" CONFORM_SOURCE_DIR "/fixtures/tuning/tree-1'"

TEST(a_resumed_sweep_forgets_what_the_full_cache_caused) {
    staging_need_device();
    g_autoptr(finished) run = in_namespace(
        NULL, text_of(WHILE_CACHE_FILLS(SWEEP) " && exit 1\nrm cache/other\n" SWEEP, "64m"));
    assert_contains(run->err, "cannot write its kernel cache");
    assert_lacks(run->out, "FAIL");
    assert_status(run, 0);
}

/* A stand-in for an environment's loader, whose own folder of drivers is empty. */
static void plant_loader(const char *name) {
    staging_library(
        name,
        "int clGetPlatformIDs(unsigned room, void *to, unsigned *count) { return -1001; }\n"
        "int clGetPlatformInfo(void) { return -32; }\nint clGetDeviceIDs(void) { return -32; }\n"
        "int clGetDeviceInfo(void) { return -33; }\n",
        WORDS("-Wl,-soname,libOpenCL.so.1"));
}

TEST(an_environment_has_a_loader_of_its_own) {
    staging_need_device();
    plant_loader("conda/lib/libOpenCL.so.1");
    plant_loader("venv/lib/python3.12/site-packages/pyopencl/.libs/libOpenCL-1234.so.1.0.0");
    const char *const *settings = WORDS(text_of("CONDA_PREFIX=%s", harness_scratch("conda")),
                                        text_of("VIRTUAL_ENV=%s", harness_scratch("venv")));
    for (const char *const *setting = settings; *setting; setting++) {
        g_autoptr(finished) doctor = staging_doctor(WORDS(*setting), NULL);
        assert_findings(doctor, "other-loader-lacks-platform");
        assert_contains(doctor->out, "status -1001");
        g_autoptr(finished) run =
            harness_conform(WORDS(*setting), WORDS(RUN_ONE, "--junit", "loader.xml"));
        assert_status(run, 0);
        assert_contains(run->out, "These tests used the ICD loader");
        assert_contains(
            harness_xpath(harness_scratch("loader.xml"), "//property[@name='other_loader']/@value"),
            strchr(*setting, '=') + 1);
    }
    g_autoptr(finished) plain =
        harness_conform(WORDS("CONDA_PREFIX", "VIRTUAL_ENV"), WORDS(RUN_ONE));
    assert_lacks(plain->out, "These tests used the ICD loader");
}

#define BENCH_SEVERAL "\"$0\" bench --routine axpy,scal,swap --device pocl --test '*.small'"

TEST(the_kernel_cache_fills_while_calls_are_timed) {
    staging_need_device();
    g_autoptr(finished) run = in_namespace(NULL, text_of(WHILE_CACHE_FILLS(BENCH_SEVERAL), "32m"));
    assert_machine_is_blamed(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_device_file_is_closed),
        cmocka_unit_test(wsl_offers_no_gpu),
        cmocka_unit_test(rusticl_is_not_enabled),
        cmocka_unit_test(the_kernel_cache_cannot_be_made),
        cmocka_unit_test(the_kernel_cache_is_full),
        cmocka_unit_test(the_kernel_cache_fills_during_a_run),
        cmocka_unit_test(a_resumed_sweep_forgets_what_the_full_cache_caused),
        cmocka_unit_test(an_environment_has_a_loader_of_its_own),
        cmocka_unit_test(the_kernel_cache_fills_while_calls_are_timed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
