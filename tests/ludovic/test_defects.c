/* The released jar's defects are found by the general cases, and each listed one is real. */
#include "channel.h"
#include "dynamic.h"
#include "libraries.h"

#include "java_blas.h"

#define REPORT "report.xml"

static const char *verdict_of(const char *subject, const char *aspect) {
    return harness_xpath(harness_scratch(REPORT),
                         phrase("//testcase[@classname='numeric.%s'][@name='%s']"
                                "//property[@name='verdict']/@value",
                                subject, aspect));
}

TEST(the_general_cases_find_ger_with_a_negative_increment) {
    require_jars();
    g_autoptr(finished) run = harness_conform(NULL, WORDS("run", "--binding", "f2jblas,java8blas",
                                                          "--test", "*.dger.negative_increments",
                                                          "--no-known-defects", "--junit", REPORT));
    assert_status(run, 1);
    assert_string_equal(verdict_of("f2jblas.dger", "negative_increments"), "passed");
    assert_string_equal(verdict_of("java8blas.dger", "negative_increments"), "failed");
    assert_contains(
        harness_xpath(harness_scratch(REPORT), "//property[@name='defects_command']/@value"),
        " defects --library ");
}

TEST(the_general_cases_find_syrk_at_the_end_of_an_array) {
    require_jars();
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--binding", "ludovic", "--test", "*.dsyrk.tight",
                                    "--fail-on", "ludovic-wants-whole-columns", "--junit", REPORT));
    assert_status(run, 1);
    assert_contains(run->out, "FAILED: 5 of 5 tests");
    assert_contains(run->out, "threw java.lang.IndexOutOfBoundsException");
}

TEST(each_example_shows_its_defect_and_so_does_its_program) {
    require_jars();
    g_autoptr(GRegex) entry = g_regex_new("- id: (ludovic-\\S+)", 0, 0, NULL);
    g_auto(GStrv) pieces =
        g_regex_split(entry, harness_read(CONFORM_SOURCE_DIR "/fixtures/defects/bindings.yaml"), 0);
    assert_non_null(pieces[1]);
    g_autofree char *library = dynamic_path(dynamic_open(SYSTEM_BLAS, 0, NULL));
    for (guint i = 1; i < g_strv_length(pieces); i += 2) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("defects", pieces[i], "--json", "--library", library));
        assert_status(run, 0);
        g_autoptr(json_t) answer = json_loads(run->out, 0, NULL);
        const json_t *tried = json_array_get(json_object_get(answer, "defects"), 0);
        if (!channel_flag(tried, "shown") || channel_text(tried, "test"))
            fail_msg("the example of %s does not show it: %s", pieces[i], run->out);
        g_autoptr(finished) program = run_program(NULL, channel_text(tried, "program"));
        assert_status(program, 1);
        assert_contains(program->out, "BLAS did WRONG.");
    }
}

TEST(a_fault_among_the_cases_of_a_listed_defect_is_red) {
    require_jars();
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("run", "--binding", "java8blas", "--test", "*.dnrm2.denormals", "--tier",
                    "standard", "--ludovic",
                    patched_classpath("*/Java8BLAS.class", "dnrm2K", "dasumK"), "--junit", REPORT));
    assert_status(run, 1);
    assert_contains(harness_read(harness_scratch(REPORT)),
                    "This is not the known defect ludovic-nrm2-");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_general_cases_find_ger_with_a_negative_increment),
        cmocka_unit_test(the_general_cases_find_syrk_at_the_end_of_an_array),
        cmocka_unit_test(each_example_shows_its_defect_and_so_does_its_program),
        cmocka_unit_test(a_fault_among_the_cases_of_a_listed_defect_is_red),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
