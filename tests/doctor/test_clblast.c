/* Faults of CLBlast's installation. */
#include "staging.h"

#include <unistd.h>

/* The fake driver runs nothing, which spares the stages that compile. */
static finished *examine(const char *library, const char *variable) {
    harness_write("vendors/only.icd", FAKE_DRIVER);
    return staging_doctor(
        WORDS(text_of("OCL_ICD_VENDORS=%s", harness_scratch("vendors")), variable),
        WORDS("--clblast", library));
}

TEST(the_cache_serves_another_context) {
    staging_need_device();
    const char *library = staging_wrapper(
        "libcache.so",
        "#define _GNU_SOURCE\n#include <dlfcn.h>\n"
        "int clGetCommandQueueInfo(void *, int, long, void *, void *);"
        "int CLBlastSscal" SSCAL_PARAMETERS "{"
        "  static void *cached; void *context;"
        "  clGetCommandQueueInfo(*queue, 0x1090, sizeof context, &context, 0);"
        "  if (!cached) cached = context;"
        "  int (*real)" SSCAL_PARAMETERS " = dlsym(RTLD_NEXT, \"CLBlastSscal\");"
        "  return context == cached ? real(n, alpha, x, offset, step, queue, event) : -2048; }",
        "-l:libOpenCL.so.1");
    g_autoptr(finished) run = staging_doctor(NULL, WORDS("--clblast", library));
    assert_findings(run, "cache-mixes-contexts");
    assert_contains(run->out, "-2048");
}

TEST(a_wrong_result_is_a_finding) {
    staging_need_device();
    const char *library =
        staging_wrapper("libidle.so", "int CLBlastSscal" SSCAL_PARAMETERS "{ return 0; }", NULL);
    g_autoptr(finished) run = staging_doctor(NULL, WORDS("--clblast", library, "--device", "0:0"));
    assert_findings(run, "routine-fails");
    assert_contains(run->out, "replay 'sscal");
    assert_contains(run->out, "libclblast.so.1, the call is right on the same device");
}

TEST(a_call_that_cannot_be_made_is_not_right) {
    staging_need_device();
    const char *library = staging_library("libbare.so", "void CLBlastSswap(void) {}", NULL);
    g_autoptr(finished) run = staging_doctor(NULL, WORDS("--clblast", library, "--device", "0:0"));
    assert_string_equal(staging_status(run, "routine"), "fault");
    assert_contains(run->out, "it could not be called: this CLBlast lacks the function");
}

TEST(the_prefix_is_the_lib_folder) {
    staging_wrapper("prefix/lib/libclblast.so", "", NULL);
    harness_write("prefix/include/clblast_c.h", "int CLBlastClearCache(void);");
    g_autoptr(finished) wrong = examine("prefix/lib", NULL), right = examine("prefix", NULL);
    assert_findings(wrong, "device-unusable prefix-is-lib-folder");
    assert_contains(wrong->out, "/prefix as the prefix");
    assert_findings(right, "device-unusable");
}

TEST(the_header_is_newer) {
    staging_wrapper("mixed/lib/libclblast.so", "", NULL);
    harness_write("mixed/include/clblast_c.h", "int CLBlastSnovel(int n);");
    g_autoptr(finished) run = examine("mixed", NULL);
    assert_findings(run, "device-unusable header-newer");
    assert_contains(run->out, "declares CLBlastSnovel");
}

TEST(the_binding_is_newer) {
    staging_released("jocl-blast");
    g_autoptr(finished) run =
        examine(staging_library("libold.so", "void CLBlastCaxpy(void) {}", NULL), NULL);
    assert_findings(run, "device-unusable binding-newer");
    assert_contains(run->out, "CLBlastCaxpyBatched, ");
}

TEST(a_symbol_version_is_too_new) {
    const char *newer = staging_versioned("builder/libstdc++.so.6", "newer", "GLIBCXX_3.4.999");
    const char *library = staging_library(
        "libnew.so", "void newer(void); void CLBlastSscal(void) { newer(); }", WORDS(newer));
    g_autoptr(finished) run = examine(library, NULL);
    assert_findings(run, "device-unusable symbol-version-missing");
    assert_contains(run->out, "needs GLIBCXX_3.4.999 of libstdc++.so.6");
}

TEST(a_file_that_is_no_clblast_is_named) {
    g_autoptr(finished) other = examine(staging_library("libother.so", "", NULL), NULL);
    assert_findings(other, "device-unusable not-clblast");
    assert_int_equal(truncate(harness_scratch("libother.so"), 2000), 0);
    g_autoptr(finished) cut = examine("libother.so", NULL), absent = examine("absent.so", NULL);
    assert_findings(cut, "device-unusable library-damaged");
    assert_findings(absent, "device-unusable clblast-missing");
}

TEST(it_starts_without_openblas) {
    g_autoptr(finished) run = harness_conform(
        WORDS("LD_AUDIT=" HIDE_LIBRARY, "HIDDEN_LIBRARY=libopenblas.so.0"), WORDS("run"));
    assert_status(run, 2);
    assert_contains(run->err, "[openblas-missing]");
}

TEST(a_library_that_ends_only_the_worker_is_a_finding) {
    staging_need_device();
    const char *library = staging_wrapper(
        "libchoosy.so",
        "extern char *program_invocation_short_name; void _exit(int);"
        "__attribute__((constructor)) static void leave(void) {"
        "  if (!__builtin_strcmp(program_invocation_short_name, \"worker\")) _exit(9); }",
        NULL);
    g_autoptr(finished) run = staging_doctor(NULL, WORDS("--clblast", library, "--device", "0:0"));
    assert_findings(run, "worker-does-not-start");
    assert_contains(run->out, "status 9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_serves_another_context),
        cmocka_unit_test(a_wrong_result_is_a_finding),
        cmocka_unit_test(a_call_that_cannot_be_made_is_not_right),
        cmocka_unit_test(the_prefix_is_the_lib_folder),
        cmocka_unit_test(the_header_is_newer),
        cmocka_unit_test(the_binding_is_newer),
        cmocka_unit_test(a_symbol_version_is_too_new),
        cmocka_unit_test(a_file_that_is_no_clblast_is_named),
        cmocka_unit_test(it_starts_without_openblas),
        cmocka_unit_test(a_library_that_ends_only_the_worker_is_a_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
