/* The mutation tool edits only what is compiled, and its mutants reach the device. */
#include "kernel_text.h"

#include "harness.h"

#include <string.h>

static void require_cpp(void) {
    g_autofree char *path = g_find_program_in_path("cpp");
    if (!path)
        skip();
}

TEST(only_compiled_lines_of_reachable_functions_count) {
    require_cpp();
    /* A long branch makes cpp write a line marker, which it indents like the directive. */
    g_autoptr(GString) source = g_string_new("#define Twice(a) a + a\n"
                                             "INLINE_FUNC int Unused(int a) {\n  return a;\n}\n"
                                             "void Kernel(int a) {\n  #if 0\n");
    for (int i = 0; i < 12; i++)
        g_string_append(source, "    a = Unused(a);\n");
    g_string_append(source, "  #else\n    a = Twice(a);\n  #endif\n}\n");
    g_autoptr(GPtrArray) units = kernel_text_read(harness_write("source.cl", source->str), NULL);
    assert_int_equal(units->len, 3);
    g_autoptr(GPtrArray) reached = kernel_text_reachable(units, "Kernel");
    assert_int_equal(reached->len, 2);
    assert_string_equal(((kernel_unit *)reached->pdata[1])->name, "Twice");

    const kernel_unit *kernel = reached->pdata[0];
    g_auto(GStrv) lines = g_strsplit(kernel->text, "\n", -1);
    for (guint i = 0; i < kernel->live->len; i++)
        assert_int_equal(kernel->live->data[i], strstr(lines[i], "Twice") || lines[i][0] == '}');
}

TEST(a_line_gets_each_edit_outside_its_comment) {
    g_autoptr(GPtrArray) edits = edits_of_line("y = x[id*x_inc + x_offset]; // a < b");
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < edits->len; i++)
        g_string_append_printf(all, "%s\n", ((line_edit *)edits->pdata[i])->mutated);
    assert_string_equal(all->str, "y = x[id*x_inc]; // a < b\n"
                                  "y = x[id + x_offset]; // a < b\n"
                                  "y = x[id*x_inc - x_offset]; // a < b\n");
}

static finished *score(const char *options) {
    require_cpp();
    g_autofree char *script = g_strdup_printf(
        "POCL_CACHE_DIR=$PWD/cache \"${0%%/*}/mutation-score\" --device cpu --jobs 1 %s", options);
    finished *run = harness_shell(NULL, script);
    if (strstr(run->err, "OpenCL offers no cpu"))
        skip();
    return run;
}

TEST(mutants_of_a_real_kernel_are_killed_unless_listed_as_equivalent) {
    g_autoptr(finished) run = score("--routine cscal --count 4 --least 100");
    assert_status(run, 0);
    assert_contains(run->out, " in numeric.direct.cscal.");

    const char *first = strstr(run->out, "\n1 ") + 3;
    g_autofree char *list = g_strdup_printf("[pretence]\nwhy = None.\nmutants = %.*s\n",
                                            (int)strcspn(first, ","), first);
    harness_write("list.ini", list);
    g_autoptr(finished) listed = score("--routine cscal --count 2 --equivalents list.ini");
    assert_contains(listed->out, ": equivalent (pretence)");
    assert_contains(listed->out, " 0 survived, 1 equivalent");
}

/* One case of one element leaves most of a reduction untried. */
TEST(a_survivor_lowers_the_score) {
    g_autoptr(finished) run =
        score("--routine snrm2 --only 'Xnrm2-*' --count 8 --programs 1 --cases 1 --least 100");
    assert_status(run, 1);
    assert_contains(run->out, "SURVIVED");
}

/* The edit loads one element past a vector, and never uses it. */
TEST(a_mutant_that_only_reads_past_a_buffer_is_killed) {
    g_autoptr(finished) run = score("--routine strsv --only trsv_forward-7c9ef2 --least 100");
    if (!strstr(run->out, "libclblast.so.1.5.3"))
        skip();
    assert_status(run, 0);
    assert_contains(run->out, "(overread in ");
}

/* The edit conjugates A in a load that only vector widths above 1 have. */
TEST(a_mutant_of_complex_code_that_needs_other_parameters_is_killed) {
    g_autoptr(finished) run =
        score("--routine cgemm --only GlobalToLocalScalarA-d9b74d --least 100");
    if (!strstr(run->out, "libclblast.so.1.5.3"))
        skip();
    assert_status(run, 0);
}

TEST(listed_mutants_are_not_tried_and_an_unknown_one_is_refused) {
    g_autoptr(finished) run = score("--routine cscal --list --count 2");
    assert_status(run, 0);
    assert_contains(run->out, "\n2 ");
    assert_contains(run->out, ": not tried");
    assert_lacks(run->out, "killed");

    g_autoptr(finished) unknown = score("--routine cscal --only 'Xscal-*,Xdot-000000'");
    assert_status(unknown, 2);
    assert_contains(unknown->err, "Xdot-000000 is no mutant");
}

TEST(an_equivalent_needs_a_reason) {
    harness_write("list.ini", "[unexplained]\nmutants = Xdot-000000\n");
    g_autoptr(finished) run = score("--routine cscal --equivalents list.ini");
    assert_status(run, 2);
    assert_contains(run->err, "list.ini: [unexplained] needs both why and mutants");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_compiled_lines_of_reachable_functions_count),
        cmocka_unit_test(a_line_gets_each_edit_outside_its_comment),
        cmocka_unit_test(mutants_of_a_real_kernel_are_killed_unless_listed_as_equivalent),
        cmocka_unit_test(a_survivor_lowers_the_score),
        cmocka_unit_test(a_mutant_that_only_reads_past_a_buffer_is_killed),
        cmocka_unit_test(a_mutant_of_complex_code_that_needs_other_parameters_is_killed),
        cmocka_unit_test(listed_mutants_are_not_tried_and_an_unknown_one_is_refused),
        cmocka_unit_test(an_equivalent_needs_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
