/* What scripts/package-linux packs: on this machine, and in a root with only the C library. */
#include "installed.h"

#include <sys/stat.h>

#define PREFIX AWKWARD "/portable"

static void require_copy(void) {
    harness_require("patchelf");
    harness_require("dpkg-query");
    if (g_file_test(harness_scratch(PREFIX), G_FILE_TEST_EXISTS))
        return;
    harness_output(
        WORDS(CONFORM_SOURCE_DIR "/packaging/linux/portable", CONFORM_BINARY_DIR, "made here"));
    g_autoptr(finished) moved =
        harness_shell(NULL, "mkdir '" AWKWARD "' tmp proc dev && mv 'made here' '" PREFIX "' && "
                            "ldd \"$0\" | grep -oE '/\\S*/(ld-linux\\S*|lib[cm]\\.so\\.6)' | "
                            "xargs cp -L --parents -t .");
    assert_status(moved, 0);
}

/* The scratch folder becomes the root. */
static finished *on_bare_machine(const char *arguments) {
    g_autoptr(finished) trial = harness_shell(NULL, "unshare -rm mount --rbind /proc proc");
    if (trial->status != 0) {
        print_message("This needs user namespaces: %s", trial->err);
        skip();
    }
    g_autofree char *script =
        g_strconcat("exec unshare -rm sh -c 'mount --rbind /proc proc && mount --rbind /dev dev && "
                    "exec env -i \"$(command -v unshare)\" --root . \"$@\"' sh '/" PREFIX
                    "/bin/clblast-conform' ",
                    arguments, NULL);
    return harness_shell(NULL, script);
}

TEST(the_machines_own_loader_and_clblast_come_first) {
    require_copy();
    assert_installed_copy_works(harness_scratch(PREFIX), harness_has_java());
    assert_lacks(harness_xpath(harness_scratch("elsewhere/clblast-conform.xml"),
                               "//property[@name='clblast']/@value"),
                 "carried");
    g_autoptr(finished) run =
        harness_run(NULL, WORDS(harness_scratch(PREFIX "/bin/clblast-conform"), "devices"));
    assert_status(run, 0);
    assert_lacks(run->err, "the tarball's own");
    assert_contains(
        harness_read(harness_scratch(PREFIX "/share/doc/clblast-conform/carried/SOURCES")),
        "source package clblast ");
}

TEST(doctor_names_the_missing_loader) {
    require_copy();
    g_autoptr(finished) run = on_bare_machine("doctor --json");
    assert_contains(run->out, "loader-missing");
    assert_lacks(run->out, "openblas-missing");
}

TEST(a_run_gets_as_far_as_the_missing_driver) {
    require_copy();
    g_autoptr(finished) run = on_bare_machine("run --routine saxpy --junit /tmp/report.xml");
    assert_status(run, 2);
    assert_contains(run->err, "this machine has no libOpenCL.so.1; using the tarball's own");
    assert_contains(run->err, "this machine has no libclblast.so.1; using the tarball's own");
    assert_contains(run->err, "pocl-opencl-icd");
    assert_lacks(run->err, "cannot open shared object");
}

int main(void) {
    g_unsetenv("DESTDIR");
    umask(022);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_machines_own_loader_and_clblast_come_first),
        cmocka_unit_test(doctor_names_the_missing_loader),
        cmocka_unit_test(a_run_gets_as_far_as_the_missing_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
