/* `watch --as-device` with the system's library on PoCL. */
#include "../emulation/trees.h"
#include "watching.h"

#define T4 "NVIDIA SM7.5 Tesla T4"
#define SKYLAKE "skylake ult gt2"
#define FAST "POCL_WORK_GROUP_SPECIALIZATION=0", "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable"
#define WATCH_FAST(...) (require_pocl(), WATCH_WITH(WORDS(FAST), __VA_ARGS__))

static const char *of_suite(const char *name) {
    return trial_value("string(//testsuite/properties/property[@name='%s']/@value)", name);
}

TEST(the_program_finds_that_gpu_and_the_report_says_that_it_was_emulated) {
    g_autoptr(finished) run = WATCH_FAST("--as-device", "tesla t4", "--", APPLICATION, "on_a_gpu");
    assert_status(run, 0);
    assert_contains(run->out, "GPU 7.5\nNVIDIA\nTesla T4\ncl_nv_device_attribute_query cl_");
    assert_contains(run->err, "EMULATED: CLBlast picked the parameters");
    assert_contains(run->err, "PASSED: ");
    assert_string_equal(of_suite("as_device"), T4);
    assert_lacks(of_suite("device"), "Tesla");

    g_autoptr(finished) own = WATCH_FAST("--", APPLICATION, "on_a_gpu");
    assert_lacks(own->out, "Tesla T4");
    assert_lacks(own->err, "EMULATED");
}

TEST(a_defect_of_that_gpu_shows_until_the_program_cures_it_by_name) {
    g_autoptr(finished) wrong =
                            WATCH_FAST("--as-device", SKYLAKE, "--", APPLICATION, "syrk", "200"),
                        cured = WATCH_FAST("--as-device", SKYLAKE, "--", APPLICATION, "cured_syrk",
                                           "200");
    assert_status(wrong, 1);
    assert_contains(wrong->err, RANK_K);
    assert_status(cured, 0);
    assert_contains(recorded(), "tuning=Xgemm:GEMMK=0,");
}

TEST(a_tree_gives_its_parameters_and_the_programs_own_replace_them) {
    const char *tree = tree_with("tree", REGISTER_TILED, SOUND);
    g_autoptr(finished) wrong = WATCH_FAST("--as-device", "anvil", "--tuning", tree, "--",
                                           APPLICATION, "syrk", "17"),
                        cured = WATCH_FAST("--as-device", "anvil", "--tuning", tree, "--",
                                           APPLICATION, "cured_syrk", "17");
    assert_status(wrong, 1);
    assert_contains(wrong->err, RANK_K);
    assert_status(cured, 0);
    assert_string_equal(of_suite("database"), tree);
}

TEST(the_portable_code_runs_in_place_of_nvidias_shuffles) {
    g_autoptr(finished) run =
        WATCH_FAST("--as-device", T4, "--", APPLICATION, "shuffling_syrk", "8");
    assert_status(run, 0);
}

/* The planted fault lies in a line that only AMD's and Qualcomm's GPUs compile. */
TEST(the_vendors_path_runs_and_is_replayed_as_that_device) {
    require_pocl();
    const char *const *fault =
        WORDS(FAST, "LD_PRELOAD=" MUTATOR, "CONFORM_MUTATION_ORIGINAL=mad(a, b, c)",
              "CONFORM_MUTATION_MUTATED=mad(a, b, -c)");
    g_autoptr(finished) amd =
        WATCH_WITH(fault, "--as-device", "AMD Fiji default", "--", APPLICATION, "axpy");
    assert_status(amd, 1);
    assert_contains(amd->err, "Replayed alone, it goes wrong again");
    const char *replay = trial_value("string(//property[@name='replay']/@value)");
    assert_contains(replay, "--as-device 'AMD Fiji default'");
    g_autoptr(finished) again = harness_shell(fault, replay),
                        nvidia = WATCH_WITH(fault, "--as-device", T4, "--", APPLICATION, "axpy");
    assert_status(again, 1);
    assert_status(nvidia, 0);
}

/* This library is right, and asks nothing about the device. */
TEST(a_disguise_without_effect_is_no_pass) {
    harness_require("cc");
    harness_write(
        "deaf.c",
        "#include <clblast_c.h>\n"
        "CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x, size_t a, size_t b,\n"
        "    cl_mem y, size_t c, size_t d, cl_command_queue *queue, cl_event *event) {\n"
        "  float from[n], to[n];\n"
        "  clEnqueueReadBuffer(*queue, x, 1, 0, sizeof from, from, 0, 0, 0);\n"
        "  clEnqueueReadBuffer(*queue, y, 1, 0, sizeof to, to, 0, 0, 0);\n"
        "  for (size_t i = 0; i < n; i++) to[i] += alpha * from[i];\n"
        "  return clEnqueueWriteBuffer(*queue, y, 1, 0, sizeof to, to, 0, 0, 0);\n"
        "}\n");
    harness_output(WORDS("cc", "-w", "-shared", "-fPIC", "deaf.c", "-lOpenCL", "-o", "deaf.so"));
    g_autoptr(finished) run =
        WATCH_FAST("--as-device", T4, "--", "env", "LD_PRELOAD=./deaf.so", APPLICATION, "axpy");
    assert_status(run, 2);
    assert_contains(run->err, "--as-device had no effect");
    assert_lacks(run->err, "EMULATED");
}

/* The jar's CLBlast is older than the system's, and has no entry for this device. */
TEST(the_verdict_says_if_the_loaded_library_does_not_know_the_device) {
    if (!harness_has_java())
        skip();
    harness_write("Program.java",
                  harness_output(WORDS(CONFORM_PROGRAM, "replay", "saxpy n=5", "--emit", "java")));
    g_autofree char *temporary = g_strconcat("-Djava.io.tmpdir=", harness_scratch(""), NULL);
    g_autoptr(finished) run = WATCH_FAST("--as-device", T4, "--", CONFORM_JAVA_HOME "/bin/java",
                                         temporary, "-cp", CONFORM_HOME "/jars/*", "Program.java");
    assert_status(run, 0);
    assert_contains(run->err, "PASSED IN PART: ");
    assert_contains(of_suite("unseen"), "does not know that device");
    assert_string_equal(of_suite("parameters"), "defaults");
}

TEST(anything_but_one_known_device_is_refused_before_the_program_starts) {
    const struct {
        const char *options, *words;
    } rows[] = {{"--as-device all", "name one device"},
                {"--as-device t4 --as-device fiji", "takes one --as-device"},
                {"--as-device 'no such card'", "name it with --clblast"},
                {"--clblast bundled", "--clblast needs --as-device"},
                {"--tuning .", "--tuning needs --as-device"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *script =
            g_strdup_printf("\"$0\" watch %s -- echo started", rows[i].options);
        g_autoptr(finished) run = harness_shell(NULL, script);
        assert_status(run, 2);
        assert_contains(run->err, rows[i].words);
        assert_lacks(run->out, "started");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_finds_that_gpu_and_the_report_says_that_it_was_emulated),
        cmocka_unit_test(a_defect_of_that_gpu_shows_until_the_program_cures_it_by_name),
        cmocka_unit_test(a_tree_gives_its_parameters_and_the_programs_own_replace_them),
        cmocka_unit_test(the_portable_code_runs_in_place_of_nvidias_shuffles),
        cmocka_unit_test(the_vendors_path_runs_and_is_replayed_as_that_device),
        cmocka_unit_test(a_disguise_without_effect_is_no_pass),
        cmocka_unit_test(the_verdict_says_if_the_loaded_library_does_not_know_the_device),
        cmocka_unit_test(anything_but_one_known_device_is_refused_before_the_program_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
