/* A fault below all five bindings is red through each; a fault in one is blamed on that one. */
#include "runs.h"

#include <stdlib.h>

#define TESTS "numeric.*.saxpy.offsets"

static const char *const names[] = {"direct", "jni", "cxx", "netlib", "python"};

static void require_all(void) {
    require_cxx();
    require_java();
    require_python();
}

static const char *property_of(const char *binding, const char *name) {
    g_autofree char *id = g_strconcat("numeric.", binding, ".saxpy.offsets", NULL);
    return trial_property(id, name);
}

/* The tests of the `red` bindings fail and blame `layer`. The others pass. */
static void assert_blames(const finished *run, const char *const *red, const char *layer) {
    assert_status(run, red[0] ? 1 : 0);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        bool is_red = g_strv_contains(red, names[i]);
        assert_string_equal(property_of(names[i], "verdict"), is_red ? "failed" : "passed");
        assert_string_equal(property_of(names[i], "layer"), is_red ? layer : "");
    }
}

TEST(without_a_fault_each_binding_passes_and_names_its_library) {
    require_all();
    g_autoptr(finished) run = run_all_apis(NULL, "all", TESTS);
    assert_blames(run, (const char *[]){NULL}, "");
    g_autofree char *library = realpath(ALL_APIS, NULL);
    for (size_t i = 1; i < G_N_ELEMENTS(names); i++)
        assert_contains(trial_value("//property[@name = '%s_calls']/@value", names[i]), library);
    assert_contains(run->out, "the Netlib API here is a stand-in");
    assert_contains(harness_read(harness_scratch("report.xml")), "is a stand-in");
}

TEST(a_fault_in_a_kernel_is_red_through_each_binding) {
    require_all();
    g_setenv("CONFORM_MUTATION_ORIGINAL", "c += a * b", true);
    g_setenv("CONFORM_MUTATION_MUTATED", "c -= a * b", true);
    g_autoptr(finished) run = trial_run((trial){.tests = TESTS,
                                                .library = ALL_APIS,
                                                .variable = "LD_PRELOAD=" MUTATOR,
                                                .options = WORDS("--binding", "all")});
    assert_blames(run, WORDS("direct", "jni", "cxx", "netlib", "python"), "library");
    assert_contains(run->out, "So the fault lies in CLBlast or below it, and in no one binding.");
    assert_lacks(run->out, "\n2) ");
}

static void assert_alone(const char *fault, const char *binding, const char *sentence) {
    require_all();
    g_autoptr(finished) run = run_all_apis(fault, "all", TESTS);
    assert_blames(run, WORDS(binding), binding);
    assert_contains(run->out, sentence);
}

TEST(a_fault_of_java_is_blamed_on_it) {
    assert_alone("called_by:*JOCLBlast*", "jni", "So the fault lies in JOCLBlast.");
}

TEST(a_fault_of_cxx_is_blamed_on_it) {
    assert_alone("called_by:*/cxx.so", "cxx", "So the fault lies in the C++ API.");
}

TEST(a_fault_of_netlib_is_blamed_on_it) {
    assert_alone("netlib_api", "netlib", "So the fault lies in the Netlib API.");
}

TEST(a_fault_of_python_is_blamed_on_it) {
    assert_alone("called_by:*pyclblast*", "python", "So the fault lies in pyclblast.");
}

/* The stand-in's Netlib API calls the C API, unlike CLBlast's own, so it is left out. */
TEST(a_fault_of_the_c_api_is_blamed_on_it_by_those_that_wrap_it) {
    require_all();
    g_autoptr(finished) run = run_all_apis("c_api", "direct,jni,cxx,python", TESTS);
    assert_status(run, 1);
    assert_string_equal(property_of("cxx", "verdict"), "passed");
    assert_string_equal(trial_value("count(//property[@name = 'layer'][@value = 'direct'])"), "3");
    assert_contains(run->out, "So the fault lies in the C API.");
}

TEST(an_absent_binding_is_one_line_unless_it_is_named) {
    require_cxx();
    g_autoptr(finished) all =
        harness_conform(NULL, WORDS("run", "--test", TESTS, "--clblast", REAL_LIBRARY));
    assert_status(all, 0);
    /* The heading stands before the tests and again in the verdict. */
    assert_false(g_regex_match_simple("(?s)(-DNETLIB=ON.*){3}", all->out, 0, 0));
    assert_contains(all->out, "built without its Netlib API (-DNETLIB=ON)");
    g_autoptr(finished) named =
        harness_conform(NULL, WORDS("run", "--binding", "netlib", "--clblast", REAL_LIBRARY));
    assert_status(named, 2);
    assert_contains(named->err, "--binding netlib cannot run: this CLBlast was built without");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_fault_each_binding_passes_and_names_its_library),
        cmocka_unit_test(a_fault_in_a_kernel_is_red_through_each_binding),
        cmocka_unit_test(a_fault_of_java_is_blamed_on_it),
        cmocka_unit_test(a_fault_of_cxx_is_blamed_on_it),
        cmocka_unit_test(a_fault_of_netlib_is_blamed_on_it),
        cmocka_unit_test(a_fault_of_python_is_blamed_on_it),
        cmocka_unit_test(a_fault_of_the_c_api_is_blamed_on_it_by_those_that_wrap_it),
        cmocka_unit_test(an_absent_binding_is_one_line_unless_it_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
