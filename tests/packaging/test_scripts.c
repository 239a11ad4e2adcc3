/* The entry points, on a machine that mock-machine makes up. */
#include "harness.h"

#include <string.h>
#include <unistd.h>

static const char mock_machine[] = CONFORM_SOURCE_DIR "/tests/packaging/mock-machine";

#define script(environment, ...) harness_run(environment, WORDS(mock_machine, __VA_ARGS__))

static const char *calls(void) {
    return harness_read(harness_scratch("calls.log"));
}

static int new_build(G_GNUC_UNUSED void **state) {
    harness_output(WORDS("rm", "-rf", "their build"));
    harness_output(WORDS("mkdir", "their build"));
    return symlink(CONFORM_PROGRAM, harness_scratch("their build/clblast-conform"));
}

TEST(only_what_is_missing_is_announced_and_installed) {
    g_autoptr(finished) run =
        script(WORDS("ABSENT=libzip-dev cmake clang"), "conform", "list", "--routine", "saxpy");
    assert_status(run, 0);
    assert_contains(run->err, "installing with apt-get: libzip-dev\n");
    assert_contains(strstr(calls(), " update\n"), "--no-install-recommends libzip-dev\n");
    assert_int_equal(strstr(calls(), "sudo ") != NULL, geteuid() != 0);
    assert_string_equal(run->out,
                        harness_output(WORDS(CONFORM_PROGRAM, "list", "--routine", "saxpy")));
}

TEST(the_second_time_is_quiet) {
    g_autoptr(finished) first = script(NULL, "conform", "--version");
    assert_contains(calls(), "-Dartifact=org.jocl:jocl-blast:1.5.2");
    g_autoptr(finished) second = script(NULL, "conform", "--version");
    assert_status(second, 0);
    assert_string_equal(second->err, "");
    assert_true(g_str_has_prefix(calls(), "cmake --build"));
}

TEST(the_folder_and_the_status_are_the_callers) {
    harness_write("here.yaml", "defects: 3\n");
    g_autoptr(finished) run = script(NULL, "conform", "--known-defects", "here.yaml");
    assert_status(run, 2);
    assert_contains(run->err, "here.yaml:1: ");
    g_autoptr(finished) tests = script(WORDS("FAILING=ctest"), "test", "-R", "gemm");
    assert_status(tests, 8);
    assert_contains(calls(), " -R gemm\n");
}

TEST(another_distribution_gets_a_list) {
    g_autoptr(finished) run =
        script(WORDS("WITHOUT=apt-get micromamba", "ABSENT=libelf-dev libzip-dev"), "conform");
    assert_status(run, 2);
    assert_contains(run->err, "Debian packages: libelf-dev libzip-dev\n");
    assert_contains(run->err, "with micromamba on PATH");
    assert_string_equal(calls(), "");
}

TEST(without_apt_the_whole_toolchain_comes_from_conda_forge_once) {
    const char *const *machine = WORDS("WITHOUT=apt-get", "ABSENT=libzip-dev default-jdk-headless");
    g_autoptr(finished) first = script(machine, "conform", "--version");
    assert_status(first, 0);
    assert_true(g_str_has_prefix(calls(), "micromamba create "));
    assert_contains(calls(),
                    "/their build/conda --override-channels -c conda-forge clblast cmake ");
    assert_contains(calls(), " gcc glib gxx ");
    assert_contains(calls(), " ocl-icd-system ");
    assert_contains(strstr(calls(), "micromamba install "), " -c conda-forge openjdk\n");
    assert_lacks(calls(), "pocl");
    assert_contains(calls(), "/their build/conda/bin/gcc\n");
    g_autoptr(finished) second = script(machine, "conform", "--version");
    assert_status(second, 0);
    assert_string_equal(second->err, "");
    assert_true(g_str_has_prefix(calls(), "cmake --build"));
}

TEST(conda_forge_also_serves_where_apt_refuses) {
    g_autoptr(finished) run =
        script(WORDS("FAILING=apt-get sudo", "ABSENT=libzip-dev"), "conform", "--version");
    assert_status(run, 0);
    assert_contains(strstr(calls(), "apt-get"), "micromamba create ");
}

TEST(what_conda_forge_does_not_supply_is_named) {
    g_autoptr(finished) failing =
        script(WORDS("WITHOUT=apt-get", "FAILING=micromamba", "ABSENT=libzip-dev"), "conform");
    assert_status(failing, 2);
    assert_contains(failing->err, "Debian packages: libzip-dev\n");
    assert_lacks(calls(), "cmake --build");
    g_autoptr(finished) unknown =
        script(WORDS("WITHOUT=apt-get", "ABSENT=libzip-dev slurm-wlm"), "setup", "slurm");
    assert_status(unknown, 2);
    assert_contains(unknown->err, "Debian packages: libzip-dev slurm-wlm\n");
    assert_string_equal(calls(), "");
}

TEST(what_is_only_optional_brings_no_toolchain) {
    g_autoptr(finished) run =
        script(WORDS("WITHOUT=apt-get", "ABSENT=default-jdk-headless"), "conform", "--version");
    assert_status(run, 0);
    assert_contains(run->err, "default-jdk-headless; going on without");
    assert_lacks(calls(), "micromamba");
}

TEST(only_ci_insists_on_the_jars) {
    g_autoptr(finished) user = script(WORDS("FAILING=mvn"), "conform", "--version");
    assert_status(user, 0);
    assert_contains(user->err, "Maven could not supply org.jocl:jocl-blast:1.5.2");
    assert_false(
        g_file_test(harness_scratch("their build/lib/clblast-conform/jars"), G_FILE_TEST_EXISTS));
    g_autoptr(finished) ci = script(WORDS("FAILING=mvn"), "setup", "ci");
    assert_status(ci, 2);
    assert_contains(ci->err, "Maven could not supply");
}

TEST(a_binding_is_set_up_only_when_it_is_named) {
    const char *const *machine = WORDS("ABSENT=g++ python3-venv");
    g_autoptr(finished) usual = script(machine, "conform", "list", "--binding", "all");
    assert_lacks(calls(), "apt-get");
    g_autoptr(finished) own = script(machine, "conform", "--binding", "python", "--python=none");
    assert_lacks(calls(), "apt-get");
    g_autoptr(finished) named = script(machine, "conform", "list", "--binding=cxx");
    assert_contains(named->err, "installing with apt-get: g++\n");
    g_autoptr(finished) both = script(machine, "conform", "list", "--binding", "cxx,python");
    assert_contains(both->err, "installing with apt-get: g++ python3-venv\n");
    assert_contains(both->err, "installing with pip, in ");
}

TEST(a_failed_build_is_shown_and_nothing_stale_runs) {
    g_autoptr(finished) run = script(WORDS("FAILING=cmake"), "conform", "--version");
    assert_status(run, 2);
    assert_contains(run->err, "chatter of cmake");
    assert_string_equal(run->out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(only_what_is_missing_is_announced_and_installed, new_build),
        cmocka_unit_test_setup(the_second_time_is_quiet, new_build),
        cmocka_unit_test_setup(the_folder_and_the_status_are_the_callers, new_build),
        cmocka_unit_test_setup(another_distribution_gets_a_list, new_build),
        cmocka_unit_test_setup(without_apt_the_whole_toolchain_comes_from_conda_forge_once,
                               new_build),
        cmocka_unit_test_setup(conda_forge_also_serves_where_apt_refuses, new_build),
        cmocka_unit_test_setup(what_conda_forge_does_not_supply_is_named, new_build),
        cmocka_unit_test_setup(what_is_only_optional_brings_no_toolchain, new_build),
        cmocka_unit_test_setup(only_ci_insists_on_the_jars, new_build),
        cmocka_unit_test_setup(a_binding_is_set_up_only_when_it_is_named, new_build),
        cmocka_unit_test_setup(a_failed_build_is_shown_and_nothing_stale_runs, new_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
