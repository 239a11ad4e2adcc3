/* From marks to a tracefile and its words, over a made-up tree. */
#include "probed_program.h"
#include "tally.h"

#include "harness.h"

#include <string.h>

/* Lines end as on Windows. */
static const char kernel[] = "// Made up.\r\n"
                             "R\"(\r\n"
                             "void first(int a) {\r\n"
                             "  if (a) { a = 1; }\r\n"
                             "  #if RARE == 1\r\n"
                             "  a = a ? 2 : 3;\r\n"
                             "  #endif\r\n"
                             "}\r\n"
                             "void first(long a) {\r\n"
                             "  a = 4;\r\n"
                             "\r\n"
                             "  a = a ? 5 : 6;\r\n"
                             "}\r\n"
                             ")\"\r\n";

typedef struct {
    const char *tracefile, *summary, *details, *contradictions;
} told;

static const char *joined(GPtrArray *lines) {
    g_ptr_array_add(lines, NULL);
    const char *text = interned(g_strjoinv("\n", (char **)lines->pdata));
    g_ptr_array_unref(lines);
    return text;
}

static kernel_tree *made_up_tree(void) {
    g_mkdir_with_parents(harness_scratch("tree/src/kernels/level1"), 0700);
    harness_write("tree/src/kernels/level1/made_up.opencl", kernel);
    return kernel_tree_read(harness_scratch("tree"), NULL);
}

/* The first `count` sites have run. */
static told tell(guint count, const char *list) {
    g_autoptr(kernel_tree) tree = made_up_tree();
    g_autofree bool *marks = g_new0(bool, tree->pool.marks);
    const GArray *sites = g_array_index(tree->files, kernel_file, 0).sites;
    for (guint i = 0; i < count; i++)
        marks[g_array_index(sites, site, i).mark] = true;
    g_autoptr(GPtrArray) listed = unreachable_read(harness_write("list.ini", list), NULL);
    g_autoptr(GArray) tally = tally_new(tree, marks, listed);
    return (told){interned(tally_tracefile(tally)), interned(tally_summary(tally)),
                  joined(tally_details(tally, listed)),
                  joined(tally_contradictions(tally, listed))};
}

#define RARE "[rare]\nwhy = Nothing sets it.\narms = OTHER; RARE == *\n"

TEST(an_arm_that_no_program_had_counts_as_not_run) {
    told of = tell(3, "");
    assert_string_equal(of.tracefile,
                        phrase(TRACEFILE_HEAD
                               "SF:%s\nFN:3,first\nFNDA:1,first\nFN:9,first@9\nFNDA:0,first@9\n"
                               "FNF:2\nFNH:1\nBRDA:4,0,0,1\nBRDA:4,0,1,0\nBRDA:6,0,0,-\n"
                               "BRDA:6,0,1,-\nBRDA:12,0,0,-\nBRDA:12,0,1,-\nBRF:6\nBRH:1\n"
                               "DA:4,1\nDA:6,0\nDA:10,0\nDA:12,0\nLF:4\nLH:1\nend_of_record\n",
                               harness_scratch("tree/src/kernels/level1/made_up.opencl")));
    assert_contains(of.summary, "1 of 4 lines (25.0%) and 1 of 6 branches (16.6%)");
    assert_string_equal(of.details,
                        "Never ran:\n- level1/made_up.opencl: lines 6-12; branches 4 false");
}

TEST(listed_code_is_left_out_with_its_reason) {
    told of = tell(3, RARE);
    assert_lacks(of.tracefile, "DA:6,");
    assert_contains(of.summary, "1 of 3 lines (33.3%) and 1 of 4 branches (25.0%)");
    assert_contains(of.summary, "unreachable: 1 line and 2 branches");
    assert_contains(of.details, "(rare): Nothing sets it.\n- level1/made_up.opencl: lines 6");
    assert_string_equal(of.contradictions, "");
}

TEST(listed_code_that_ran_is_counted_and_named) {
    told of = tell(6, RARE);
    assert_contains(of.tracefile, "\nDA:6,1\n");
    assert_contains(of.contradictions, "(rare) ran");
}

TEST(a_line_is_left_out_only_if_all_its_statements_are_listed) {
    assert_contains(tell(0, "[one]\nwhy = None.\nsites = first-*.4\n").tracefile, "\nDA:4,0\n");
    assert_lacks(tell(0, "[two]\nwhy = None.\nsites = first-*.4 first-*.1\n").tracefile, "\nDA:4,");
}

TEST(an_entry_needs_a_reason_and_the_shipped_ones_have_theirs) {
    g_autoptr(GError) error = NULL;
    assert_null(unreachable_read(harness_write("list.ini", "[bare]\narms = A\n"), &error));
    assert_contains(error->message, "[bare] needs why");
    g_autoptr(GPtrArray) shipped = unreachable_read(CONFORM_HOME "/unreachable-code.ini", NULL);
    assert_true(shipped->len > 0);
}

TEST(a_library_must_hold_each_file_whole) {
    g_autoptr(kernel_tree) tree = made_up_tree();
    const char *plain = g_array_index(tree->files, kernel_file, 0).text.plain;
    const char *right = phrase("before%safter", plain), *wrong = harness_replace(right, "4", "7");
    assert_true(kernel_tree_check_library(
        tree, harness_write_bytes("right.so", right, strlen(right) + 1), NULL));
    g_autoptr(GError) error = NULL;
    assert_false(kernel_tree_check_library(
        tree, harness_write_bytes("wrong.so", wrong, strlen(wrong) + 1), &error));
    assert_contains(error->message, "1 of 1 files differ");
    assert_contains(error->message, "made_up.opencl:10.");
}

/* CLBlast's tuners put no newline between a #define and a file. */
TEST(a_program_gets_the_probes_of_each_file_and_keeps_its_defines) {
    probed_text files[] = {{"a", "\n#if A\n", "\n<a>\n"}, {"b", "\n#if B\n", "\n<b>\n"}};
    probe_folder folder = {harness_scratch(""), &(GArray){(char *)files, 2}};
    g_autofree char *probed = probed_program(
        &folder, "#define PRECISION 32\n\n#if B\n#define TUNED\n#if A\n\n#if B\n");
    assert_string_equal(probed, phrase("%s#define PRECISION 32\n\n<b>\n#define TUNED\n<a>\n\n<b>\n",
                                       probe_definition()));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_that_no_program_had_counts_as_not_run),
        cmocka_unit_test(listed_code_is_left_out_with_its_reason),
        cmocka_unit_test(listed_code_that_ran_is_counted_and_named),
        cmocka_unit_test(a_line_is_left_out_only_if_all_its_statements_are_listed),
        cmocka_unit_test(an_entry_needs_a_reason_and_the_shipped_ones_have_theirs),
        cmocka_unit_test(a_library_must_hold_each_file_whole),
        cmocka_unit_test(a_program_gets_the_probes_of_each_file_and_keeps_its_defines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
