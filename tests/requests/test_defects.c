/* The defects command, and --fail-on. */
#include "trial.h"

#include <jansson.h>

#define UNREAD "numeric.direct.saxpy.unread"
#define ZERO_ALPHA "zero-alpha-reads-input"

static finished *run_failing_on(const char *ids) {
    return trial_run((trial){.tests = UNREAD,
                             .library = REAL_LIBRARY,
                             .options = WORDS("--binding", "direct", "--fail-on", ids)});
}

TEST(fail_on_makes_a_listed_defect_red_and_so_does_its_replay) {
    g_autoptr(finished) run = run_failing_on("nrm2-overflows, Zero-Alpha-Reads-Input");
    assert_all_red(run, "failure", "known defect: With alpha 0");
    assert_string_equal(trial_property(UNREAD, "defects"), ZERO_ALPHA);
    g_autoptr(finished) again =
        harness_shell(NULL, trial_value("substring-before(//failure, '\n')"));
    assert_status(again, 1);
}

TEST(the_other_defects_stay_excused_and_an_untried_one_gets_a_note) {
    g_autoptr(finished) run = run_failing_on("nrm2-overflows");
    assert_status(run, 0);
    assert_string_equal(trial_property(UNREAD, "verdict"), "known_defect");
    assert_contains(run->out, "nrm2-overflows");
}

TEST(an_unknown_id_is_refused_with_the_nearest) {
    g_autoptr(finished) run = run_failing_on(ZERO_ALPHA ",nrm2-overflow"),
                        asked = harness_conform(NULL, WORDS("defects", "nrm2-overflow"));
    assert_status(run, 2);
    assert_contains(run->err, "did you mean 'nrm2-overflows'");
    assert_status(asked, 2);
    assert_contains(asked->err, "did you mean 'nrm2-overflows'");
}

static const char *exposure_in(const char *json, const char *id) {
    json_t *whole = json_loads(json, 0, NULL), *defects = json_object_get(whole, "defects");
    const char *found = NULL;
    for (size_t i = 0; i < json_array_size(defects); i++) {
        const json_t *each = json_array_get(defects, i);
        if (g_str_equal(json_string_value(json_object_get(each, "id")), id))
            found = g_intern_string(json_string_value(json_object_get(each, "here")));
    }
    json_decref(whole);
    assert_non_null(found);
    return found;
}

TEST(the_list_follows_the_version) {
    g_autoptr(finished) old = harness_conform(
                            NULL, WORDS("defects", "--json", "--clblast-version", "1.5.3")),
                        fixed = harness_conform(
                            NULL, WORDS("defects", "--json", "--clblast-version", "1.6"));
    assert_string_equal(exposure_in(old->out, "index-includes-offset"), "can_happen");
    assert_string_equal(exposure_in(fixed->out, "index-includes-offset"), "not_affected");
    assert_string_equal(exposure_in(fixed->out, ZERO_ALPHA), "can_happen");
}

TEST(without_opencl_the_list_is_still_there_unless_a_device_was_named) {
    const char *const *no_driver = WORDS("OCL_ICD_VENDORS=/nonexistent", "OCL_ICD_FILENAMES");
    g_autoptr(finished) run = harness_conform(no_driver, WORDS("defects")),
                        named = harness_conform(no_driver, WORDS("defects", "--device", "gpu"));
    assert_status(run, 0);
    assert_contains(run->err, "cannot tell which defects affect this machine");
    assert_contains(run->out, "Workaround: With beta 0, fill y");
    assert_status(named, 2);
}

TEST(the_report_for_upstream_has_a_program_that_shows_the_defect) {
    harness_require("cc");
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("defects", ZERO_ALPHA, "--clblast", REAL_LIBRARY));
    assert_status(run, 0);
    assert_contains(run->out, "Seen here just now");
    assert_contains(run->out, "when `alpha = 0 and data = unread|*infinity`");
    assert_contains(run->out, "No release fixes it yet.");
    harness_write("entry.md", run->out);
    g_autoptr(finished) program = harness_shell(
        NULL, "sed '1,/^```c$/d; /^```$/d' entry.md >bug.c && cc bug.c -I\"$(dirname '" REAL_HEADER
              "')\" '" REAL_LIBRARY "' -lOpenCL -lm && echo built && ./a.out");
    assert_contains(program->out, "built");
    assert_status(program, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fail_on_makes_a_listed_defect_red_and_so_does_its_replay),
        cmocka_unit_test(the_other_defects_stay_excused_and_an_untried_one_gets_a_note),
        cmocka_unit_test(an_unknown_id_is_refused_with_the_nearest),
        cmocka_unit_test(the_list_follows_the_version),
        cmocka_unit_test(without_opencl_the_list_is_still_there_unless_a_device_was_named),
        cmocka_unit_test(the_report_for_upstream_has_a_program_that_shows_the_defect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
