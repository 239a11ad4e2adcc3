/* `workaround` from end to end: real programs go wrong, and are right with its file. */
#include "emitted.h"

#define EXAMPLE CONFORM_SOURCE_DIR "/examples/java-workaround/src/main/java/"
#define PYTHON CONFORM_HOME "/python/bin/python"
#define WORKAROUND(environment, ...)                                                               \
    (require_pocl(), harness_conform(environment, WORDS("workaround", __VA_ARGS__)))
#define WATCH(...)                                                                                 \
    harness_conform(WORDS(FAST, "PYTHONPATH=."), WORDS("watch", AS_4090, "--", __VA_ARGS__))

/* This device's own XgemvFast has WPT2 2 in single precision, in every release. */
#define WITH_GEMV_DEFECT "--as-device", "Radeon R9 Fury X"

static void emit_for_dsyrk(const char *language, const char *file) {
    g_autoptr(finished) run = WORKAROUND(
        NULL, AS_4090, "--cases", harness_write("calls.txt", "dsyrk n=9\n"), "--emit", language);
    assert_status(run, 0);
    assert_contains(run->err, "PASSED: ");
    assert_contains(run->out, "[zero-alpha-reads-input]");
    assert_lacks(run->out, "[rank-k-skips-wrong-triangle]");
    assert_lacks(run->out, "[zero-beta-reads-output]");
    harness_write(file, run->out);
}

static void assert_cured(const finished *before, const finished *after) {
    assert_status(before, 1);
    assert_contains(before->out, "16640 of 45150 elements are wrong");
    assert_contains(before->err, "[rank-k-skips-wrong-triangle]");
    assert_contains(before->err, "GEMMK=0, KREG=1, KWG=32");
    assert_status(after, 0);
    assert_string_equal(after->out, "0 of 45150 elements are wrong\n");
}

TEST(the_file_in_c_cures_dsyrk_as_an_rtx_4090) {
    emit_for_dsyrk("c", "workarounds.c");
    const char *program = emitted_link(false, HERE "/dsyrk.c", true);
    g_autoptr(finished) before = WATCH(program), after = WATCH(program, "cured");
    assert_cured(before, after);
}

TEST(the_java_class_cures_the_example) {
    emitted_javac("before", WORDS(EXAMPLE "Syrk.java", EXAMPLE "CLBlastWorkarounds.java"));
    emit_for_dsyrk("java", "CLBlastWorkarounds.java");
    emitted_javac("after", WORDS(EXAMPLE "Syrk.java", "CLBlastWorkarounds.java"));
    g_autofree char *temporary = g_strconcat("-Djava.io.tmpdir=", harness_scratch(""), NULL);
    g_autoptr(finished) before = WATCH(CONFORM_JAVA_HOME "/bin/java", temporary, "-cp",
                                       "before:" JARS, "Syrk"),
                        after = WATCH(CONFORM_JAVA_HOME "/bin/java", temporary, "-cp",
                                      "after:" JARS, "Syrk");
    assert_cured(before, after);
}

TEST(the_python_module_cures_a_program) {
    if (!g_file_test(PYTHON, G_FILE_TEST_EXISTS))
        skip();
    emit_for_dsyrk("python", "workarounds.py");
    g_autoptr(finished) before = WATCH(PYTHON, HERE "/dsyrk.py"),
                        after = WATCH(PYTHON, HERE "/dsyrk.py", "cured");
    assert_cured(before, after);
}

static const char *wrapped(const char *file, const char *library, const char *folder) {
    g_autoptr(finished) run =
        harness_run(WORDS("CC=" C_COMPILER, "CFLAGS=-I" OPENCL_INCLUDE,
                          "CLBLAST_HEADER=" CLBLAST_INCLUDE "/clblast_c.h"),
                    WORDS(CONFORM_SOURCE_DIR "/scripts/wrap-workarounds", file, library, folder));
    assert_status(run, 0);
    return g_intern_string(g_strchomp(run->out));
}

static int status_of_gemv(const char *library) {
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("replay", "sgemv layout=row a_transpose=yes m=256 n=96", "--binding", "direct",
                    "--clblast", library, "--fail-on", "fast-gemv-transposed", "--fast-compile"));
    return run->status;
}

TEST(the_device_at_hand_gets_a_timed_cure_under_its_own_name) {
    const char *ill = wrapped(
        harness_write("ill.c", "#define CL_TARGET_OPENCL_VERSION 120\n#include <clblast_c.h>\n"
                               "CLBlastStatusCode clblast_apply_workarounds(cl_device_id d) {\n"
                               "  return CLBlastOverrideParameters(d, \"XgemvFast\", 32, 3,\n"
                               "    (const char *[]){\"VW2\", \"WGS2\", \"WPT2\"},\n"
                               "    (size_t[]){1, 32, 2});\n}\n"),
        CLBLAST_LIBRARY, "ill");
    assert_int_equal(status_of_gemv(ill), 1);
    g_autoptr(finished) run =
        WORKAROUND(NULL, "--clblast", ill, "--baseline", CLBLAST_LIBRARY, "--cases",
                   harness_write("calls.txt", "sgemv m=64 n=64\n"), "--emit", "c");
    assert_status(run, 0);
    assert_contains(run->err, "Checking 3 parameter sets");
    assert_contains(run->err, "A large SGEMV then takes");
    assert_contains(run->err, "Of 1 timed call, ");

    /* The fault first, and then the file. */
    g_autofree char *both = g_strconcat(
        harness_replace(harness_read(harness_scratch("ill.c")), "clblast_apply_workarounds", "ill"),
        harness_replace(run->out, "    device_names who =", "ill(device); device_names who ="),
        NULL);
    assert_int_equal(
        status_of_gemv(wrapped(harness_write("both.c", both), CLBLAST_LIBRARY, "both")), 0);
}

TEST(a_set_that_is_wrong_is_not_emitted_and_the_device_is_named) {
    g_autoptr(finished) run =
        WORKAROUND(WORDS("LD_PRELOAD=" MUTATOR, "CONFORM_MUTATION_ORIGINAL=alpha, acc2[_w], beta",
                         "CONFORM_MUTATION_MUTATED=beta, acc2[_w], alpha"),
                   WITH_GEMV_DEFECT, "--routine", "sgemv", "--emit", "c");
    assert_status(run, 1);
    assert_contains(run->out, "WHAT COULD NOT BE CURED OR CHECKED");
    assert_contains(run->err, "can still show on: AMD Fiji AMD Radeon R9 Fury X.");
    assert_lacks(run->out, "{\"XgemvFast\"");
}

TEST(what_cannot_happen_on_the_device_is_not_called_incurable) {
    g_autoptr(finished) run = WORKAROUND(NULL, "--routine", "syrk", "--emit", "c");
    assert_status(run, 0);
    assert_contains(run->out, "[zero-alpha-reads-input]");
    assert_lacks(run->out, "[rank-k-skips-wrong-triangle]");
}

TEST(a_precision_that_cannot_be_checked_is_no_pass) {
    g_autoptr(finished) run =
        WORKAROUND(NULL, "--as-device", "all", "--routine", "hgemv", "--emit", "c");
    assert_status(run, 2);
    assert_contains(run->err, "No cure in precision H could be checked");
    assert_lacks(run->out, "{\"XgemvFast\"");
}

TEST(a_device_that_needs_nothing_gets_a_file_that_changes_nothing) {
    g_autoptr(finished) run =
        WORKAROUND(NULL, WITH_GEMV_DEFECT, "--routine", "axpy", "--emit", "c");
    assert_status(run, 0);
    assert_contains(run->err, "PASSED: no parameter needs to change");
    assert_true(g_str_has_prefix(run->out, "// Kernel parameters for CLBlast 1."));
    assert_lacks(run->out, "PASSED");
}

TEST(a_bad_request_prints_no_file) {
    const char *const rows[][2] = {{"", "needs --emit c"},
                                   {"--emit cobol", "unknown language"},
                                   {"--emit c --as-device fury --baseline /", "exclude each other"},
                                   {"--emit c --baseline missing", "there is no file"},
                                   {"--emit c --junit /dev/stdout", "needs a file of its own"},
                                   {"--emit java --routine hgemv", "no routine"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *script = g_strconcat("\"$0\" workaround ", rows[i][0], NULL);
        g_autoptr(finished) run = harness_shell(NULL, script);
        assert_status(run, 2);
        assert_contains(run->err, rows[i][1]);
        assert_string_equal(run->out, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_in_c_cures_dsyrk_as_an_rtx_4090),
        cmocka_unit_test(the_java_class_cures_the_example),
        cmocka_unit_test(the_python_module_cures_a_program),
        cmocka_unit_test(the_device_at_hand_gets_a_timed_cure_under_its_own_name),
        cmocka_unit_test(a_set_that_is_wrong_is_not_emitted_and_the_device_is_named),
        cmocka_unit_test(what_cannot_happen_on_the_device_is_not_called_incurable),
        cmocka_unit_test(a_precision_that_cannot_be_checked_is_no_pass),
        cmocka_unit_test(a_device_that_needs_nothing_gets_a_file_that_changes_nothing),
        cmocka_unit_test(a_bad_request_prints_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
