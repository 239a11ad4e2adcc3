/* Faults of the ICD loader and the drivers. */
#include "staging.h"

#include <unistd.h>

TEST(a_healthy_machine_gets_no_finding) {
    staging_need_device();
    g_autoptr(finished) run = staging_doctor(NULL, WORDS("--junit", "healthy.xml"));
    assert_findings(run, "");
    assert_string_equal(staging_status(run, "routine"), "ok");
    assert_string_equal(harness_xpath(harness_scratch("healthy.xml"), "count(//failure)"), "0");
    assert_false(g_file_test(harness_scratch("java-tmp"), G_FILE_TEST_EXISTS));
    staging_released("jocl");
    assert_lacks(run->out, "not run");
}

TEST(it_starts_without_opencl) {
    g_autoptr(finished) run =
        staging_doctor(WORDS("LD_AUDIT=" HIDE_LIBRARY, "HIDDEN_LIBRARY=libOpenCL.so.1"), NULL);
    assert_findings(run, "loader-missing clblast-does-not-load");
    assert_string_equal(staging_status(run, "drivers"), "not run");
    assert_string_equal(staging_status(run, "routine"), "not run");
}

TEST(an_icd_file_names_a_missing_library) {
    g_autoptr(finished) run = staging_doctor(WORDS(staging_vendors("/absent/libgpu.so\n")), NULL);
    assert_contains(run->out, "\"icd-library-missing\"");
    assert_contains(run->out, "only.icd names /absent/libgpu.so");
    assert_status(run, 1);
}

TEST(the_variable_points_elsewhere) {
    g_autoptr(finished) run = staging_doctor(WORDS("OCL_ICD_VENDORS=/absent"), NULL);
    assert_findings(run, "icd-vendors-elsewhere");
    assert_contains(run->out, "unset OCL_ICD_VENDORS");
}

TEST(a_gpu_driver_is_not_registered) {
    harness_write("nvidia/README", "");
    assert_int_equal(symlink(FAKE_DRIVER, harness_scratch("nvidia/libnvidia-opencl.so.1")), 0);
    g_autoptr(finished) run =
        staging_doctor(WORDS(text_of("LD_LIBRARY_PATH=%s", harness_scratch("nvidia"))), NULL);
    assert_findings(run, "driver-not-registered");
    assert_contains(run->out, "echo libnvidia-opencl.so.1 | sudo tee");
}

TEST(an_icd_file_from_a_windows_editor_is_named) {
    static const char *const texts[] = {FAKE_DRIVER "\r\n", "\xef\xbb\xbf" FAKE_DRIVER "\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(finished) bare = harness_conform(WORDS(staging_vendors(texts[i])), WORDS("run"));
        assert_status(bare, 2);
        assert_contains(bare->err, "[icd-file-malformed]");
    }
}

/* The loader reads the first line alone. */
TEST(an_icd_file_of_two_lines_is_no_fault) {
    g_autoptr(finished) run = staging_doctor(WORDS(staging_vendors(FAKE_DRIVER "\n\n")), NULL);
    assert_findings(run, "device-unusable");
    g_autoptr(finished) commented =
        staging_doctor(WORDS(staging_vendors(FAKE_DRIVER "\n# ours\n")), NULL);
    assert_findings(commented, "device-unusable");
}

TEST(a_driver_lacks_a_library) {
    const char *helper =
        staging_library("gone/libhelper.so.3", "", WORDS("-Wl,-soname,libhelper.so.3"));
    const char *driver = staging_library("libdriver.so", "", WORDS(helper));
    g_autoptr(finished) run = harness_conform(WORDS(staging_vendors(driver)), WORDS("run"));
    assert_status(run, 2);
    assert_contains(run->err, "there is no OpenCL platform");
    assert_contains(run->err, "libdriver.so needs libhelper.so.3");
}

/* The driver brings a newer libstdc++ than the system's, which CLBlast loads first. */
TEST(a_driver_is_dropped_beside_clblast) {
    g_autofree char *folder = g_path_get_dirname(FAKE_DRIVER);
    const char *runtime = staging_versioned("vendor/libstdc++.so.6", "newer", "CXXABI_99.1");
    const char *driver =
        staging_library("vendor/libdriver.so", "void newer(void); void use(void) { newer(); }",
                        WORDS(runtime, FAKE_DRIVER, text_of("-Wl,-rpath,$ORIGIN:%s", folder)));
    g_autoptr(finished) run = staging_doctor(WORDS(staging_vendors(driver)), NULL);
    assert_findings(run, "device-unusable driver-dropped-beside-clblast");
    assert_contains(run->out, "CXXABI_99.1");
    assert_contains(run->out, "/vendor${LD_LIBRARY_PATH");
}

TEST(platform_0_is_the_cpu) {
    g_autoptr(finished) run = staging_doctor(
        WORDS(FAKE, "FAKE_DRIVER=cg", "OCL_ICD_PLATFORM_SORT=none"), WORDS("--junit", "fake.xml"));
    assert_findings(run, "gpu-not-first device-unusable device-unusable");
    const char *failure =
        harness_xpath(harness_scratch("fake.xml"), "//testcase[@name='platforms']/failure");
    assert_contains(failure, "Fake <&> ");
    assert_lacks(failure, "\033");
    g_autoptr(finished) right = staging_doctor(
        WORDS(FAKE, "FAKE_DRIVER=gc", "OCL_ICD_PLATFORM_SORT=none"), WORDS("--device", "gpu"));
    assert_findings(right, "device-unusable");
}

TEST(a_crashing_driver_is_a_finding) {
    g_autoptr(finished) run = staging_doctor(WORDS(FAKE, "FAKE_DRIVER=crash"), NULL);
    assert_findings(run, "driver-crashes");
    assert_contains(run->out, "SIGABRT");
    assert_string_equal(staging_status(run, "platforms"), "not run");
}

TEST(a_hanging_driver_is_a_finding) {
    g_autoptr(finished) run =
        staging_doctor(WORDS(FAKE, "FAKE_DRIVER=hang"), WORDS("--timeout", "10"));
    assert_contains(run->out, "\"driver-hangs\"");
    assert_status(run, 1);
}

TEST(an_absent_device_is_a_finding) {
    g_autoptr(finished) run = staging_doctor(WORDS(FAKE), WORDS("--device", "7:7"));
    assert_findings(run, "device-not-found");
}

TEST(a_driver_that_does_not_load_is_named) {
    const char *driver =
        staging_library("libunfit.so", "extern int absent; int *use = &absent;", NULL);
    g_autoptr(finished) run = staging_doctor(WORDS(staging_vendors(driver)), NULL);
    assert_contains(run->out, "\"driver-does-not-load\"");
    assert_contains(run->out, "undefined symbol: absent");
    assert_status(run, 1);
}

/* The doctor looks past the loader for drivers, so the machine's own must come up empty. */
TEST(a_machine_without_a_device_is_told_so) {
    const char *const *no_pocl = WORDS("POCL_DEVICES=absent");
    g_autoptr(finished) listed = harness_conform(no_pocl, WORDS("devices"));
    if (listed->status == 0) {
        print_message("This needs PoCL to be the only driver with a device.\n");
        skip();
    }
    g_autoptr(finished) hidden = staging_doctor(no_pocl, NULL);
    assert_findings(hidden, "variable-at-fault");
    assert_contains(hidden->out, "unset POCL_DEVICES");
    g_autoptr(finished) run = staging_doctor(WORDS(*no_pocl, FAKE, "FAKE_DRIVER="), NULL);
    assert_findings(run, "no-device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_machine_gets_no_finding),
        cmocka_unit_test(it_starts_without_opencl),
        cmocka_unit_test(an_icd_file_names_a_missing_library),
        cmocka_unit_test(the_variable_points_elsewhere),
        cmocka_unit_test(a_gpu_driver_is_not_registered),
        cmocka_unit_test(an_icd_file_from_a_windows_editor_is_named),
        cmocka_unit_test(an_icd_file_of_two_lines_is_no_fault),
        cmocka_unit_test(a_driver_lacks_a_library),
        cmocka_unit_test(a_driver_is_dropped_beside_clblast),
        cmocka_unit_test(platform_0_is_the_cpu),
        cmocka_unit_test(a_crashing_driver_is_a_finding),
        cmocka_unit_test(a_hanging_driver_is_a_finding),
        cmocka_unit_test(an_absent_device_is_a_finding),
        cmocka_unit_test(a_driver_that_does_not_load_is_named),
        cmocka_unit_test(a_machine_without_a_device_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
