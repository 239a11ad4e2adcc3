/* `--as-device NAME` with the real library on PoCL. */
#include "trees.h"

#define SKYLAKE "skylake ult gt2"
#define SYRK "numeric.direct.ssyrk.device_tiles"

#define RUN(variables, ...)                                                                        \
    (require_pocl(),                                                                               \
     harness_conform(variables, WORDS("run", "--device", "pocl", "--binding", "direct", "--junit", \
                                      "report.xml", __VA_ARGS__)))

/* The program is built and run with nothing of the suite's. */
static finished *run_program_of(const char *replay) {
    g_autofree char *script = g_strconcat(
        replay,
        " --emit c > bug.c && cc bug.c -lclblast -lOpenCL -lm && "
        "POCL_WORK_GROUP_SPECIALIZATION=0 POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable ./a.out",
        NULL);
    harness_require("cc");
    return harness_shell(NULL, script);
}

TEST(a_defect_of_another_gpu_shows_and_is_reproduced_without_it) {
    g_autoptr(finished) run = RUN(NULL, "--test", SYRK, "--as-device", SKYLAKE);
    assert_status(run, 0);
    assert_string_equal(trial_property(SYRK, "defects"), RANK_K);
    assert_contains(run->out, "As:      Intel Intel(R) HD Graphics Skylake ULT GT2");
    assert_contains(run->out, "The vendor's compiler, the hardware");
    assert_lacks(run->out, "picked other parameters");

    const char *replay = trial_property(SYRK, "smallest_replay");
    g_autoptr(finished) again = harness_shell(NULL, replay), program = run_program_of(replay);
    assert_contains(again->out, RANK_K);
    assert_status(program, 1);
    assert_contains(program->out, "CLBlast did WRONG.");

    g_autoptr(finished) own = RUN(NULL, "--test", SYRK);
    assert_string_equal(trial_property(SYRK, "verdict"), "passed");
}

/* The planted fault lies in a line that only AMD's and Qualcomm's GPUs compile. */
TEST(the_library_takes_the_vendors_path) {
    const char *const *fault =
        WORDS("LD_PRELOAD=" MUTATOR, "CONFORM_MUTATION_ORIGINAL=mad(a, b, c)",
              "CONFORM_MUTATION_MUTATED=mad(a, b, -c)");
    g_autoptr(finished) amd = RUN(fault, "--test", "*.saxpy.sizes", "--as-device",
                                  "AMD Fiji default"),
                        nvidia =
                            RUN(fault, "--test", "*.saxpy.sizes", "--as-device", "nvidia default"),
                        program = harness_conform(NULL, WORDS("replay", "saxpy", "--emit", "c",
                                                              "--as-device", "AMD default"));
    assert_status(amd, 1);
    assert_status(nvidia, 0);
    assert_contains(program->out, "-DUSE_CL_MAD=1 -DUSE_STAGGERED_INDICES=1 ");
}

TEST(arms_preprocessor_runs_and_its_program_has_it_too) {
    const char *id = "numeric.direct.scasum.device_tiles";
    g_autoptr(finished) run = RUN(NULL, "--routine", "scasum,sconvgemm", "--test", "*.device_tiles",
                                  "--as-device", "ARM default");
    assert_status(run, 0);
    assert_string_equal(trial_property(id, "defects"), "complex-asum-breaks-preprocessor");
    g_autoptr(finished) program = run_program_of(trial_property(id, "smallest_replay"));
    assert_status(program, 1);
    assert_contains(program->out, "CLBlast did WRONG.");
}

/* Under one name, different devices would be given each other's binaries. */
TEST(the_machines_other_devices_keep_their_names) {
    g_autoptr(finished) run =
        RUN(NULL, "--test", "devices.direct.sscal.second_of_three", "--as-device", "ARM default");
    assert_all_green(run);
}

/* A stand-in lowers the real device's limit. */
TEST(parameters_beyond_the_real_device_are_not_tried) {
    g_autoptr(finished) run =
        RUN(WORDS("LD_PRELOAD=" DISGUISE_LIBRARY, "MOST_WORK_ITEMS=32"), "--test",
            "*.saxpy.sizes,*.ssyrk.sizes", "--as-device", "AMD default");
    assert_status(run, 2);
    assert_string_equal(trial_property("numeric.direct.saxpy.sizes", "verdict"), "skipped");
    assert_contains(run->out, "are beyond the real device: the set needs work-groups of");
}

TEST(a_source_tree_supplies_devices_and_parameters) {
    const char *tree = tree_with("tree", REGISTER_TILED, SOUND);
    g_autoptr(finished) listed =
                            harness_conform(NULL, WORDS("devices", "--database", "--tuning", tree)),
                        run = RUN(NULL, "--test", SYRK, "--as-device", "anvil", "--tuning", tree),
                        again = harness_shell(NULL, trial_property(SYRK, "smallest_replay"));
    assert_string_equal(listed->out, "Acme Anvil <1>\nAcme Hammer\ndefault\n");
    assert_string_equal(trial_property(SYRK, "defects"), RANK_K);
    assert_contains(again->out, RANK_K);
}

TEST(defects_lists_the_devices_whose_parameters_meet_the_condition) {
    g_autoptr(finished) run = harness_conform(NULL, WORDS("defects", RANK_K)),
                        everywhere = harness_conform(NULL, WORDS("defects", "nrm2-overflows"));
    assert_contains(run->out, "Skylake ULT GT2");
    assert_lacks(run->out, "  default\n");
    assert_lacks(everywhere->out, "devices of the library's database");
}

TEST(bad_input_is_refused) {
    const char *const *const rows[] = {
        WORDS("fits", "list", "--as-device", "GeForce"),
        WORDS("The nearest names are:\n  Intel Intel(R) HD Graphics Skylake", "run", "--as-device",
              "Skylaek GT2"),
        WORDS("name one device", "replay", "saxpy", "--as-device", "all"),
        WORDS("name one device", "run", "--as-device", "all", "--group", "cache"),
        WORDS("is no source tree", "run", "--as-device", "all", "--tuning", "."),
        WORDS("--tuning needs --as-device", "replay", "saxpy", "--tuning", "."),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(finished) run = harness_conform(NULL, rows[i] + 1);
        assert_status(run, 2);
        assert_contains(run->err, rows[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_defect_of_another_gpu_shows_and_is_reproduced_without_it),
        cmocka_unit_test(the_library_takes_the_vendors_path),
        cmocka_unit_test(arms_preprocessor_runs_and_its_program_has_it_too),
        cmocka_unit_test(the_machines_other_devices_keep_their_names),
        cmocka_unit_test(parameters_beyond_the_real_device_are_not_tried),
        cmocka_unit_test(a_source_tree_supplies_devices_and_parameters),
        cmocka_unit_test(defects_lists_the_devices_whose_parameters_meet_the_condition),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
