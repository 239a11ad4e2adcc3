/* The Windows zip under Wine, on the JOCLBlast jar's DLLs. under-wine.sh sets all of that up. */
#include "harness.h"

#include <string.h>

#define VENDORS "HKLM\\SOFTWARE\\Khronos\\OpenCL\\Vendors"
#define VENDORS_32 "HKLM\\SOFTWARE\\WOW6432Node\\Khronos\\OpenCL\\Vendors"
#define REAL "--clblast", "C:\\dlls\\clblast.dll"
#define FAULTY "--clblast", "C:\\dlls\\faulty.dll", "--binding", "direct"
#define CONFORM(variable, ...)                                                                     \
    harness_run(WORDS(variable),                                                                   \
                WORDS("wine", in("ZIP_FOLDER", "clblast-conform.exe"), __VA_ARGS__))

static const char *in(const char *folder_variable, const char *name) {
    g_autofree char *path = g_build_filename(g_getenv(folder_variable), name, NULL);
    return g_intern_string(path);
}

static int count(const char *report, const char *tests) {
    g_autofree char *expression = g_strdup_printf("count(//testcase[%s])", tests);
    return (int)g_ascii_strtoll(harness_xpath(harness_scratch(report), expression), NULL, 10);
}

/* Writes the real DLL with its first `before` replaced by a text of the same length. */
static void write_edited_dll(const char *name, const char *before, const char *after) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(in("DLL_FOLDER", "clblast.dll"), &bytes, &size, NULL));
    char *place = memmem(bytes, size, before, strlen(before));
    assert_non_null(place);
    assert_int_equal(strlen(before), strlen(after));
    memcpy(place, after, strlen(after)); // NOLINT(bugprone-not-null-terminated-result)
    harness_write_bytes(name, bytes, size);
}

TEST(it_lists_devices_and_defects) {
    g_autoptr(finished) devices = CONFORM(NULL, "devices"),
                        defects = CONFORM(NULL, "defects", "--clblast", "bundled");
    assert_status(devices, 0);
    assert_contains(devices->out, "Portable Computing Language");
    assert_status(defects, 0);
    assert_contains(defects->out, "index-includes-offset");
}

TEST(the_jars_library_passes_the_quick_tier_by_both_bindings) {
    g_autoptr(finished) run = CONFORM(NULL, "run", "--clblast", "bundled", "--junit",
                                      "Bericht für 工具.xml", "--html", "Seite für 工具.html");
    assert_status(run, 0);
    print_message("%s", strstr(run->out, "Result:"));
    const char *const groups[] = {"numeric.direct", "numeric.jni", "cache.direct", "events.jni"};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        g_autofree char *passed = g_strdup_printf(
            "starts-with(@classname, '%s') and not(skipped | failure | error)", groups[i]);
        assert_true(count("Bericht für 工具.xml", passed) > 0);
    }
    assert_contains(harness_read(harness_scratch("Seite für 工具.html")), "</html>");
}

TEST(the_programs_that_only_the_windows_library_keeps_are_a_known_defect) {
#define LETS_GO                                                                                    \
    "run", "--clblast", "bundled", "--tier", "standard", "--test", "cache.*.clearcache.lets_go",   \
        "--binding", "direct,jni"
    g_autoptr(finished) listed = CONFORM(NULL, LETS_GO),
                        raw = CONFORM(NULL, LETS_GO, "--no-known-defects");
    assert_status(listed, 0);
    assert_contains(listed->out, "2 with known defects");
    assert_status(raw, 1);
    assert_contains(raw->out, "OpenCL programs have changed by +2");
}

TEST(a_truncated_dll_is_a_known_defect_with_the_loaders_own_error) {
    g_autoptr(finished) run =
        CONFORM(NULL, "run", "--clblast", "bundled", "--tier", "standard", "--test",
                "loading.jni.jar.truncated_file", "--junit", "loading.xml");
    assert_status(run, 0);
    const char *message = harness_xpath(harness_scratch("loading.xml"), "string(//skipped)");
    assert_contains(message, "[loader-keeps-truncated-dll]");
    assert_contains(message, "UnsatisfiedLinkError");
}

TEST(a_wrong_kernel_is_red_by_both_bindings_and_its_command_replays_it) {
    write_edited_dll("mit Fehler ü/clblast.dll", "ygm[id*y_inc + y_offset], alpha",
                     "ygm[id*y_inc           ], alpha");
    g_autoptr(finished) run = CONFORM(NULL, "run", "--clblast", "mit Fehler ü", "--test",
                                      "numeric.*.saxpy.offsets", "--junit", "wrong.xml");
    assert_status(run, 1);
    assert_int_equal(count("wrong.xml", "failure"), 2);
    assert_contains(run->out, "it fails only when y_offset is not 0");

    /* A variable holds any letter, which a batch file does not. */
    g_autofree char *variable =
        g_strconcat("REPLAY=",
                    harness_xpath(harness_scratch("wrong.xml"),
                                  "string(//property[@name='smallest_replay']/@value)"),
                    NULL);
    harness_write("replay.bat", "@%REPLAY%\r\n");
    g_autoptr(finished) replay =
        harness_run(WORDS(variable), WORDS("wine", "cmd", "/c", "replay.bat"));
    assert_status(replay, 1);
    assert_contains(replay->out, "y[0] should be");
}

TEST(a_crash_or_a_hang_costs_only_its_test) {
    const char *const faults[][2] = {{"FAULT=crash", "died of an access violation"},
                                     {"FAULT=abort", "exited with status 3"},
                                     {"FAULT=hang", "within 20 s"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(finished) run =
            CONFORM(faults[i][0], "run", FAULTY, "--timeout", "20", "--junit", "isolated.xml",
                    "--test", "numeric.*.sswap.offsets,numeric.*.sscal.offsets");
        assert_status(run, 1);
        assert_contains(run->out, faults[i][1]);
        assert_int_equal(count("isolated.xml", "error"), 1);
        assert_int_equal(count("isolated.xml", "not(error | skipped | failure)"), 1);
    }
}

/* Wine gives a Windows program its SIGINT as Ctrl-C. An ended process stays in /proc a moment. */
TEST(control_c_leaves_a_report_and_no_worker) {
    g_autoptr(finished) run = harness_shell(
        WORDS("FAULT=hang"),
        "set -m; rm -f hanging\n"
        "wine \"$ZIP_FOLDER/clblast-conform.exe\" run --clblast "
        "C:/dlls/faulty.dll --binding direct "
        "--test '*.sswap.offsets' --junit stopped.xml &\n"
        "until [[ -e hanging ]]; do kill -0 $! || exit 99; sleep 0.2; done\n"
        "programs() { grep -hzs '[.]exe$' /proc/[0-9]*/cmdline | tr '\\0' ' '; }\n"
        "programs >before; kill -INT $!; wait $!; status=$?\n"
        "for _ in {1..100}; do [[ $(programs) == *worker* ]] || break; sleep 0.2; done\n"
        "programs >after; exit $status");
    assert_status(run, 1);
    assert_contains(run->out, "INCOMPLETE: 1 of 1 tests did not run");
    assert_contains(harness_read(harness_scratch("before")), "worker.exe");
    assert_lacks(harness_read(harness_scratch("after")), "worker.exe");
    assert_int_equal(count("stopped.xml", "error"), 1);
}

TEST(shards_are_merged_and_compared) {
#define SOME "--binding", "direct", "--test", "numeric.*.sswap.offsets,numeric.*.sscal.offsets"
    g_autoptr(finished) first = CONFORM(NULL, "run", REAL, SOME, "--shard", "1/2", "--junit",
                                        "ä 1.xml"),
                        second = CONFORM(NULL, "run", REAL, SOME, "--shard", "2/2", "--junit",
                                         "ä 2.xml"),
                        merge = CONFORM(NULL, "merge", "ä 1.xml", "ä 2.xml", "--junit", "old.xml"),
                        broken = CONFORM(NULL, "run", "--clblast", "C:\\dlls\\faulty.dll", SOME,
                                         "--junit", "new.xml"),
                        compare = CONFORM(NULL, "compare", "old.xml", "new.xml");
    assert_status(merge, 0);
    assert_int_equal(count("old.xml", "not(error | skipped | failure)"), 2);
    assert_status(compare, 1);
    assert_contains(compare->out, "numeric.direct.sswap.offsets");
}

TEST(bench_times_a_file_of_cases_against_a_baseline) {
    harness_write("Fälle.txt", "\xEF\xBB\xBFsaxpy n=1000\r\n");
    g_autoptr(finished) run = CONFORM(NULL, "bench", REAL, "--baseline", "bundled", "--threshold",
                                      "1000", "--cases", "Fälle.txt");
    assert_status(run, 0);
    assert_contains(run->out, "NOT SLOWER: 1 call");
}

TEST(doctor_finds_no_fault_in_a_sound_set_up) {
    g_autoptr(finished) run = CONFORM(NULL, "doctor", "--clblast", "bundled");
    assert_status(run, 0);
    assert_contains(run->out, "directly and through JOCLBlast");
}

static void assert_diagnosis(const char *variable, const char *library, const char *finding,
                             const char *words) {
    g_autoptr(finished) run = harness_run(
        WORDS("JAVA_HOME", variable),
        WORDS("wine", in("ZIP_FOLDER", "clblast-conform.exe"), "doctor", "--clblast", library));
    assert_contains(run->out, finding);
    assert_contains(run->out, words);
}

TEST(doctor_reads_the_drivers_in_the_registry) {
    const char *const faults[][4] = {{VENDORS, "0", "[icd-library-missing]", "C:\\gone.dll"},
                                     {VENDORS, "1", "[driver-disabled]", "reg add"},
                                     {VENDORS_32, "0", "[driver-only-32-bit]", "C:\\gone.dll"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        harness_output(WORDS("wine", "reg", "add", faults[i][0], "/v", "C:\\gone.dll", "/t",
                             "REG_DWORD", "/d", faults[i][1], "/f"));
        assert_diagnosis(NULL, "C:\\dlls\\clblast.dll", faults[i][2], faults[i][3]);
        harness_output(WORDS("wine", "reg", "delete", faults[i][0], "/f"));
    }
}

#define ABSENT_DEVICE                                                                              \
    "HKLM\\SYSTEM\\CurrentControlSet\\Control\\Class\\{4d36e968-e325-11ce-bfc1-08002be10318}"      \
    "\\0099"

TEST(doctor_passes_over_the_driver_of_an_absent_device) {
    harness_output(WORDS("wine", "reg", "add", ABSENT_DEVICE, "/v", "OpenCLDriverName", "/d",
                         "C:\\gone.dll", "/f"));
    g_autoptr(finished) run = CONFORM("JAVA_HOME", "doctor", REAL);
    harness_output(WORDS("wine", "reg", "delete", ABSENT_DEVICE, "/f"));
    assert_contains(run->out, "Drivers");
    assert_lacks(run->out, "gone.dll");
}

/* Under Wine every program is an administrator's. The batch file keeps the variable from the ICD
   loader of this machine. */
TEST(doctor_heeds_no_variable_for_drivers_as_an_administrator) {
    harness_write("drivers.bat", "@set OCL_ICD_FILENAMES=C:\\gone.dll\r\n@%*\r\n");
    g_autoptr(finished) linked = harness_shell(NULL, "ln -sfn \"$ZIP_FOLDER\" zip"),
                        run = harness_run(WORDS("JAVA_HOME"),
                                          WORDS("wine", "cmd", "/c", "drivers.bat",
                                                "zip\\clblast-conform.exe", "doctor", REAL));
    assert_contains(run->out, "the loader ignores OCL_ICD_FILENAMES");
    assert_lacks(run->out, "[icd-library-missing]");
}

TEST(doctor_tells_32_bits_from_64_and_knows_the_search_order) {
    assert_diagnosis(NULL, "C:\\dlls\\32-bit.dll", "[wrong-architecture]", "x86");
    g_autoptr(finished) copied = harness_shell(
        NULL, "mkdir -p \"$DLL_FOLDER/early\" && cp \"$DLL_FOLDER\"/{32-bit,early/clblast}.dll");
    assert_status(copied, 0);
    assert_diagnosis("WINEPATH=C:\\dlls\\early;C:\\dlls", "C:\\dlls\\clblast.dll", "[dll-shadowed]",
                     "C:\\dlls\\early\\clblast.dll");
}

/* Wine has a copy of each runtime for releases, and none of those for debugging. */
TEST(doctor_names_a_missing_visual_cxx_runtime) {
    write_edited_dll("debug/clblast.dll", "KERNEL32.dll", "MSVCP80D.dll");
    assert_diagnosis(NULL, "debug", "[library-missing]", "Use a Release build");
    write_edited_dll("release/clblast.dll", "KERNEL32.dll", "MSVCP150.dll");
    assert_diagnosis(NULL, "release", "[library-missing]", "Visual C++ Redistributable");
}

int main(int count_of_words, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lists_devices_and_defects),
        cmocka_unit_test(the_programs_that_only_the_windows_library_keeps_are_a_known_defect),
        cmocka_unit_test(a_truncated_dll_is_a_known_defect_with_the_loaders_own_error),
        cmocka_unit_test(a_wrong_kernel_is_red_by_both_bindings_and_its_command_replays_it),
        cmocka_unit_test(a_crash_or_a_hang_costs_only_its_test),
        cmocka_unit_test(control_c_leaves_a_report_and_no_worker),
        cmocka_unit_test(shards_are_merged_and_compared),
        cmocka_unit_test(bench_times_a_file_of_cases_against_a_baseline),
        cmocka_unit_test(doctor_finds_no_fault_in_a_sound_set_up),
        cmocka_unit_test(doctor_reads_the_drivers_in_the_registry),
        cmocka_unit_test(doctor_passes_over_the_driver_of_an_absent_device),
        cmocka_unit_test(doctor_heeds_no_variable_for_drivers_as_an_administrator),
        cmocka_unit_test(doctor_tells_32_bits_from_64_and_knows_the_search_order),
        cmocka_unit_test(doctor_names_a_missing_visual_cxx_runtime),
        cmocka_unit_test(the_jars_library_passes_the_quick_tier_by_both_bindings),
    };
    if (count_of_words > 1)
        cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
