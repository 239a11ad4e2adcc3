/* Coverage that cannot be right is refused, and leaves no figure behind. */
#include "support.h"

#include "covered.h"

#define CASE "saxpy n=7 x_inc=2"

/* The mutator lies between the interposer and the driver, so it plays a driver with a fault. */
#define DRIVER_THAT_READS(text, instead)                                                           \
    WORDS("LD_PRELOAD=" CONFORM_BINARY_DIR "/mutator.so", "CONFORM_MUTATION_ORIGINAL=" text,       \
          "CONFORM_MUTATION_MUTATED=" instead)

static void assert_refused(const char *const *environment, const char *tree, const char *options,
                           int status, const char *words) {
    harness_write("out.info", "TN:clblast_conform\nSF:earlier\nend_of_record\n");
    g_autoptr(finished) run = covered_run(environment, tree, CASE, options);
    assert_status(run, status);
    assert_contains(phrase("%s%s", run->out, run->err), words);
    assert_lacks(run->out, "Coverage:");
    assert_lacks(tracefile(), "SF:");
}

TEST(one_option_needs_the_other) {
    g_autoptr(finished) file = harness_conform(NULL, WORDS("run", "--coverage", "out.info")),
                        tree = harness_conform(NULL, WORDS("run", "--source", "."));
    assert_status(file, 2);
    assert_contains(file->err, "--coverage needs --source");
    assert_status(tree, 2);
    assert_contains(tree->err, "--source is for --coverage");
}

TEST(a_folder_that_is_no_source_tree) {
    assert_refused(NULL, "nowhere", "", 2, "there is no folder nowhere");
    assert_refused(NULL, CONFORM_SOURCE_DIR, "", 2, "is no CLBlast source tree");
    const char *tree = stand_in_tree("odd", NULL);
    harness_write("odd/src/kernels/odd.opencl", "void odd(void) {}\n");
    assert_refused(NULL, tree, "", 2, "odd.opencl is no kernel file of CLBlast");
}

TEST(a_tree_with_an_edit_that_the_library_lacks) {
    const char *tree = stand_in_tree("edited", NULL),
               *name = "edited/src/kernels/stand-in/03.opencl";
    harness_write(name, harness_replace(harness_read(harness_scratch(name)), "R\"(\n", "R\"(\n@"));
    assert_refused(NULL, tree, "", 2, "stand-in/03.opencl:3. Build the library from this tree");
}

TEST(a_tree_that_lacks_a_file_of_the_library) {
    assert_refused(NULL, stand_in_tree("partial", "XaxpyFastest"), "", 2,
                   "the library builds a kernel file that the tree lacks");
}

TEST(a_kernel_file_is_no_place_for_the_tracefile) {
    const char *tree = stand_in_tree("kept", NULL);
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("run", "--source", tree, "--coverage", "kept/src/kernels/stand-in/00.opencl"));
    assert_status(run, 2);
    assert_contains(run->err, "it is an input");
}

TEST(a_simulator) {
    g_autofree char *vendors = require_oclgrind();
    assert_refused(WORDS(vendors), NULL, "--device oclgrind", 2, "Oclgrind Simulator");
}

TEST(a_device_whose_probes_set_no_mark) {
    assert_refused(DRIVER_THAT_READS("[n] = 1", "[n] == 1"), NULL, "", 2,
                   "its kernels do not run in the memory of the calling process");
}

TEST(a_program_that_builds_only_without_probes) {
    assert_refused(DRIVER_THAT_READS("), 1) : (", "@"), NULL, "", 1,
                   "the program of AXPY builds only without probes");
}

TEST(a_device_for_which_clblast_rewrites_its_kernels) {
    assert_refused(NULL, NULL, "--as-device Mali-T760", 2, "CLBlast's own preprocessor");
}

/* The program is a worker of a run without --coverage. */
TEST(another_program_is_measured_in_the_same_way) {
    g_autoptr(finished) own = covered_run(NULL, NULL, CASE, ""),
                        other = harness_shell(
                            NULL,
                            "\"${0%/*}/kernel-coverage\" whole other.info \"$0\" run --device "
                            "pocl --binding direct --cases cases.txt");
    assert_status(other, 0);
    assert_contains(tracefile(), RAN("Xaxpy"));
    assert_string_equal(harness_read(harness_scratch("other.info")), tracefile());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_option_needs_the_other),
        cmocka_unit_test(a_folder_that_is_no_source_tree),
        cmocka_unit_test(a_tree_with_an_edit_that_the_library_lacks),
        cmocka_unit_test(a_tree_that_lacks_a_file_of_the_library),
        cmocka_unit_test(a_kernel_file_is_no_place_for_the_tracefile),
        cmocka_unit_test(a_simulator),
        cmocka_unit_test(a_device_whose_probes_set_no_mark),
        cmocka_unit_test(a_program_that_builds_only_without_probes),
        cmocka_unit_test(a_device_for_which_clblast_rewrites_its_kernels),
        cmocka_unit_test(another_program_is_measured_in_the_same_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
