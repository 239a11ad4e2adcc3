/* The real library on PoCL, made to pick the parameters of other GPUs by a stand-in for them. */
#include "trial.h"

#include <jansson.h>

/* Its entry has GEMMK 1, MWG 32 and NWG 64 in single precision. */
#define SKYLAKE "DISGUISE=Intel|Intel(R) HD Graphics Skylake ULT GT2"
#define UNKNOWN "DISGUISE=Acme|Anvil 100"
#define SYRK "numeric.direct.ssyrk.device_tiles"
#define RANK_K "rank-k-skips-wrong-triangle"

static finished *conform_with(const char *variable, const char *const *arguments) {
    require_pocl();
    return harness_conform(WORDS("LD_PRELOAD=" DISGUISE_LIBRARY, variable), arguments);
}

#define RUN_AS(variable, ...)                                                                      \
    conform_with(variable, WORDS("run", "--device", "pocl", "--binding", "direct", "--junit",      \
                                 "report.xml", __VA_ARGS__))

static const char *suite_value(const char *name) {
    return trial_value("//testsuite/properties/property[@name = '%s']/@value", name);
}

TEST(the_quick_tier_meets_a_defect_of_the_devices_own_entry) {
    g_autoptr(finished) run = RUN_AS(SKYLAKE, "--test", SYRK, "--verbose");
    assert_status(run, 0);
    assert_string_equal(trial_property(SYRK, "defects"), RANK_K);
    assert_string_equal(suite_value("parameters"), "tuned");
    assert_contains(run->out, "Wrong answers that ordinary calls get here");
    assert_contains(run->out, "Seen here, in ssyrk.");
    assert_lacks(trial_text(SYRK), "tuning=");

    g_autoptr(finished) strict = RUN_AS(SKYLAKE, "--test", SYRK, "--fail-on", RANK_K);
    assert_status(strict, 1);
}

/* The file brings out nothing that the device does not suffer already. */
TEST(a_defect_of_the_devices_own_entry_is_not_the_doing_of_a_tuners_file) {
    g_autoptr(finished) run =
        RUN_AS(SKYLAKE, "--tuning", CONFORM_SOURCE_DIR "/tests/parameters/harmful.json", "--group",
               "tuning", "--routine", "ssyrk");
    assert_status(run, 0);
    assert_string_equal(trial_value("//testcase//property[@name = 'defects']/@value"), RANK_K);
    assert_lacks(run->out, "should not be used");
}

TEST(a_device_without_an_entry_gets_defaults_that_rule_it_out) {
    g_autoptr(finished) run = RUN_AS(UNKNOWN, "--test", SYRK, "--fail-on", RANK_K);
    assert_status(run, 0);
    assert_string_equal(trial_property(SYRK, "verdict"), "passed");
    assert_string_equal(suite_value("parameters"), "defaults");
}

/* No kernel's name tells the parameters then. */
TEST(a_defect_is_recognised_in_a_call_that_is_refused_at_once) {
    const char *list =
        harness_write("defects.yaml",
                      "defects: [{id: planted, summary: Off., routines: ssyrk, failure: accepted,\n"
                      "  when: GEMMK = 1 and NWG = 64 and kernel != Xgemm*}]\n");
    const char *const *arguments =
        WORDS("run", "--device", "pocl", "--test", "arguments.direct.ssyrk.*", "--routine", "ssyrk",
              "--known-defects", list, "--junit", "report.xml");
    const char *covered = "count(//property[@name = 'defect'][contains(@value, "
                          "'planted')][contains(@value, '\"tried')])";
    g_autoptr(finished) exposed = conform_with(SKYLAKE, arguments);
    assert_status(exposed, 0);
    assert_string_equal(trial_value("%s", covered), "1");
    g_autoptr(finished) spared = conform_with(UNKNOWN, arguments);
    assert_string_equal(trial_value("%s", covered), "0");
}

static json_t *entry_as(const char *variable) {
    g_autoptr(finished) run =
        conform_with(variable, WORDS("defects", RANK_K, "--device", "pocl", "--json"));
    assert_status(run, 0);
    json_t *whole = json_loads(run->out, 0, NULL),
           *entry = json_incref(json_array_get(json_object_get(whole, "defects"), 0));
    json_decref(whole);
    assert_true(json_is_true(json_object_get(entry, "shown")));
    return entry;
}

static const char *member(const json_t *entry, const char *name) {
    return json_string_value(json_object_get(entry, name));
}

TEST(defects_tries_one_with_the_devices_own_parameters_where_it_can) {
    json_t *exposed = entry_as(SKYLAKE), *spared = entry_as(UNKNOWN);
    assert_string_equal(member(exposed, "here"), "can_happen");
    assert_lacks(member(exposed, "case"), "tuning=");
    assert_contains(member(exposed, "report"), "Xgemm:GEMMK=1,KREG=2,");
    assert_string_equal(member(spared, "here"), "cannot_happen");
    assert_contains(member(spared, "case"), "tuning=Xgemm:GEMMK=1");
    json_decref(exposed);
    json_decref(spared);
}

/* The limit holds for starting a worker too, so it leaves room for a busy machine. */
TEST(a_slow_compile_is_no_hung_call_but_has_a_limit_of_its_own) {
    const char *id = "numeric.direct.saxpy.scalars";
    g_autoptr(finished) slow = RUN_AS("SLOW_BUILD=10", "--test", id, "--timeout", "8");
    assert_status(slow, 0);
    g_autoptr(finished) endless =
        RUN_AS("SLOW_BUILD=1000", "--test", id, "--timeout", "8", "--compile-timeout", "1");
    assert_status(endless, 1);
    assert_contains(trial_text(id),
                    "compiling for over 1 s, the limit that --compile-timeout sets");
}

TEST(a_compiler_that_exits_is_not_waited_for) {
    const char *id = "numeric.direct.saxpy.scalars";
    g_autoptr(finished) run =
        RUN_AS("FATAL_BUILD=1", "--test", id, "--timeout", "8", "--compile-timeout", "1");
    assert_status(run, 1);
    assert_contains(trial_text(id), "the driver's compiler ended the process");
    assert_lacks(trial_text(id), "compiling for over");
}

/* The stand-in changes what the device reports, and PoCL's arithmetic stays as it is. */
TEST(a_device_without_infinities_gets_no_case_that_needs_them) {
    const char *id = "numeric.direct.saxpy.unread";
    g_autoptr(finished) with = RUN_AS("SINGLE_FP_CONFIG=0x7", "--test", id);
    assert_string_equal(trial_property(id, "verdict"), "known_defect");
    g_autoptr(finished) without = RUN_AS("SINGLE_FP_CONFIG=0x5", "--test", id);
    assert_contains(trial_text(id), "the device has no infinities and NaNs");
}

static double error_fraction(const char *profile, const char *id, const char *as_device) {
    g_autoptr(finished) run = RUN_AS(profile, "--test", id, "--as-device", as_device);
    assert_status(run, 0);
    return g_ascii_strtod(trial_property(id, "error_fraction"), NULL);
}

/* The same errors are a smaller part of the wider bound. */
static void assert_widened(const char *id, const char *as_device, double factor) {
    double ratio = error_fraction("PROFILE=FULL_PROFILE", id, as_device) /
                   error_fraction("PROFILE=EMBEDDED_PROFILE", id, as_device);
    assert_float_equal(ratio, factor, 0.02);
}

TEST(the_embedded_profile_widens_roots_and_mad_and_nothing_else) {
    assert_widened("numeric.direct.snrm2.sizes", "NVIDIA default", 8.0 / 6);
    assert_widened("numeric.direct.saxpy.precision", "NVIDIA default", 1);
    assert_widened("numeric.direct.saxpy.precision", "AMD default", 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quick_tier_meets_a_defect_of_the_devices_own_entry),
        cmocka_unit_test(a_defect_of_the_devices_own_entry_is_not_the_doing_of_a_tuners_file),
        cmocka_unit_test(a_device_without_an_entry_gets_defaults_that_rule_it_out),
        cmocka_unit_test(a_defect_is_recognised_in_a_call_that_is_refused_at_once),
        cmocka_unit_test(defects_tries_one_with_the_devices_own_parameters_where_it_can),
        cmocka_unit_test(a_slow_compile_is_no_hung_call_but_has_a_limit_of_its_own),
        cmocka_unit_test(a_compiler_that_exits_is_not_waited_for),
        cmocka_unit_test(a_device_without_infinities_gets_no_case_that_needs_them),
        cmocka_unit_test(the_embedded_profile_widens_roots_and_mad_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
