/* `run --changed` runs only what an edit touches, and finds what the whole comparison finds. */
#include "support.h"

#include "trial.h"

#include <string.h>

#define TESTS                                                                                      \
    "numeric.direct.saxpy.scalars,numeric.direct.saxpy.offsets,numeric.direct.sscal.offsets"
#define TREE CONFORM_SOURCE_DIR "/fixtures/tuning/tree-"

/* A copy of the system's library in which the text of a kernel differs. */
static const char *with_kernel_text(const char *before, const char *after) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(REAL_LIBRARY, &bytes, &size, NULL));
    char *place = memmem(bytes, size, before, strlen(before));
    assert_non_null(place);
    for (; *after; after++)
        *place++ = *after;
    return harness_write_bytes(strrchr(REAL_LIBRARY, '/') + 1, bytes, size);
}

static finished *compare(const char *library, const char *edit, const char *options) {
    return harness_shell(WORDS(phrase("EDIT=%s", edit)),
                         phrase("\"$0\" run --binding direct --test " TESTS " --junit report.xml "
                                "--clblast %s --baseline " REAL_LIBRARY " %s",
                                library, options));
}

static const char *red_tests(void) {
    return trial_value("concat(count(//testcase[@name='scalars'][failure|error]), "
                       "count(//testcase[@name='offsets'][failure|error]))");
}

static void assert_same_verdict(const char *library, const char *edit, int status) {
    g_autoptr(finished) whole = compare(library, edit, "");
    assert_status(whole, status);
    const char *red = red_tests();
    g_autoptr(finished) changed = compare(library, edit, "--changed");
    assert_status(changed, status);
    assert_string_equal(red_tests(), red);
    assert_string_equal(trial_property("numeric.direct.sscal.offsets", "verdict"), "skipped");
    assert_contains(changed->out, "cases were the same in both libraries");
}

TEST(an_edited_kernel_runs_alone) {
    assert_same_verdict(with_kernel_text("y_offset], alpha, xvalue", "x_offset]"), "", 1);
}

TEST(an_edit_that_does_not_compile_is_red) {
    assert_same_verdict(with_kernel_text("y_offset], alpha, xvalue", "y_offset)"), "", 1);
}

TEST(edited_host_code_runs_in_the_cases_that_it_touches) {
    for (const char *const *edit = WORDS("crash", "scalar", "buffer", "status"); *edit; edit++) {
        assert_same_verdict(EDITED_HOST, *edit, 1);
        assert_string_equal(trial_property("numeric.direct.saxpy.offsets", "verdict"), "skipped");
    }
    assert_string_equal(trial_property("numeric.direct.saxpy.scalars", "cases"), "1");
    assert_string_equal(trial_property("numeric.direct.saxpy.scalars", "same"), "2");
}

TEST(other_parameters_are_a_change) {
    assert_same_verdict(EDITED_HOST, "parameters", 1);
}

/* What it reads could decide what it does next. */
TEST(a_call_that_reads_back_runs_even_against_itself) {
    g_autoptr(finished) run = harness_conform(
        WORDS("EDIT=peeks"),
        WORDS("run", "--binding", "direct", "--test", TESTS, "--junit", "report.xml", "--clblast",
              EDITED_HOST, "--baseline", EDITED_HOST, "--changed"));
    assert_status(run, 0);
    assert_string_equal(trial_property("numeric.direct.saxpy.scalars", "cases"), "1");
}

TEST(what_was_the_same_has_not_passed) {
    g_autoptr(finished) same = compare(REAL_LIBRARY, "", "--changed --routine saxpy,sscal");
    assert_status(same, 0);
    assert_contains(same->out, "NO REGRESSION");
    assert_string_equal(trial_value("count(//testcase[not(skipped)])"), "0");
    g_autoptr(finished) later =
        harness_shell(WORDS("EDIT=scalar"), "\"$0\" run --binding direct --test " TESTS
                                            " --clblast " EDITED_HOST " --baseline report.xml");
    assert_status(later, 1);
    assert_contains(later->out, "the baseline has no result that excuses that");
}

TEST(a_defect_that_is_to_fail_does_so_though_both_have_it) {
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--binding", "direct", "--test",
                                    "numeric.direct.saxpy.unread", "--baseline", REAL_LIBRARY,
                                    "--changed", "--fail-on", "zero-alpha-reads-input"));
    assert_status(run, 1);
}

TEST(it_takes_every_device_of_a_database) {
    g_autoptr(finished) run = harness_conform(
        NULL,
        WORDS("run", "--as-device", "all", "--tuning", TREE "2", "--tuning-since", TREE "1",
              "--routine", "saxpy,sdot", "--junit", "report.xml", "--baseline", REAL_LIBRARY,
              "--changed", "--clblast", with_kernel_text("y_offset], alpha, xvalue", "x_offset]")));
    assert_status(run, 1);
    assert_string_equal(
        trial_value("count(//testcase[contains(@classname, 'sdot')][not(skipped)])"), "0");
    assert_string_equal(trial_value("count(//testcase[failure]) = count(//testsuite)"), "true");
}

/* Each device's worker is asked for the parameters before its first case. */
TEST(what_only_the_first_call_prints_is_a_change_on_every_device) {
    g_autoptr(finished) run =
        harness_conform(WORDS("EDIT=talks_once"),
                        WORDS("run", "--as-device", "all", "--tuning", TREE "2", "--tuning-since",
                              TREE "1", "--routine", "saxpy", "--junit", "report.xml", "--baseline",
                              REAL_LIBRARY, "--changed", "--clblast", EDITED_HOST));
    assert_status(run, 1);
    assert_contains(run->out, "no entry for this device");
}

TEST(it_needs_a_library_to_compare_with) {
    g_autoptr(finished) first = compare(REAL_LIBRARY, "", "");
    for (const char *const *options = WORDS("", "--baseline report.xml"); *options; options++) {
        g_autoptr(finished) run = harness_shell(NULL, phrase("\"$0\" run --changed %s", *options));
        assert_status(run, 2);
        assert_contains(run->err, "--changed needs another CLBlast");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_kernel_runs_alone),
        cmocka_unit_test(an_edit_that_does_not_compile_is_red),
        cmocka_unit_test(edited_host_code_runs_in_the_cases_that_it_touches),
        cmocka_unit_test(other_parameters_are_a_change),
        cmocka_unit_test(a_call_that_reads_back_runs_even_against_itself),
        cmocka_unit_test(what_was_the_same_has_not_passed),
        cmocka_unit_test(a_defect_that_is_to_fail_does_so_though_both_have_it),
        cmocka_unit_test(it_takes_every_device_of_a_database),
        cmocka_unit_test(what_only_the_first_call_prints_is_a_change_on_every_device),
        cmocka_unit_test(it_needs_a_library_to_compare_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
