/* A list of known defects reads the same however it was saved, or the message names the line. */
#include "case_text.h"
#include "defects.h"

#include "harness.h"

#include <string.h>

static const char clean[] = "format: 1\n"
                            "defects:\n"
                            "  - id: mine\n"
                            "    summary: Wrong on our card.\n"
                            "    clblast: {since: 1.2, fixed: 1.10}\n"
                            "    devices: [acme*, other*]\n"
                            "    routines: [saxpy, sdot]\n"
                            "    when: n > 4 and data = huge|tiny and alpha = 2\n"
                            "    failure: value\n";

static bool covers(const defect *read, const char *text) {
    blas_case call;
    assert_true(case_parse(text, &call, NULL));
    g_auto(case_facts) facts = {.call = &call};
    return defect_covers(read, &facts);
}

static void assert_file_means_clean(const char *path) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autoptr(GError) error = NULL;
    if (!defects_read(defects, path, &error))
        fail_msg("%s", error->message);
    assert_int_equal(defects->len, 1);
    const defect *read = defects->pdata[0];
    assert_string_equal(read->id, "mine");
    assert_string_equal(read->summary, "Wrong on our card.");
    assert_int_equal(read->failures, 1U << FAILURE_VALUE);
    assert_true(defect_affects(
        read, &(defect_context){.clblast_version = "1.9.0", .device = "Acme Anvil"}));
    assert_false(defect_affects(
        read, &(defect_context){.clblast_version = "1.10.0", .device = "Acme Anvil"}));
    assert_false(
        defect_affects(read, &(defect_context){.clblast_version = "1.9.0", .device = "Zenith"}));
    assert_true(defect_concerns(read, &(test){.function = function_find("sdot")}));
    assert_false(defect_concerns(read, &(test){.function = function_find("ddot")}));
    assert_true(covers(read, "saxpy n=5 alpha=2 data=tiny"));
    assert_false(covers(read, "saxpy n=4 alpha=2 data=tiny"));
    assert_false(covers(read, "saxpy n=5 alpha=3 data=tiny"));
    assert_false(covers(read, "saxpy n=5 alpha=2 data=exact"));
}

static void assert_same(const char *before, const char *after) {
    assert_file_means_clean(harness_write("mine.yaml", harness_replace(clean, before, after)));
}

static void assert_text_refused(const char *text, const char *message) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autoptr(GError) error = NULL;
    assert_false(defects_read(defects, harness_write("mine.yaml", text), &error));
    assert_contains(error->message, message);
}

static void assert_refused(const char *before, const char *after, const char *message) {
    assert_text_refused(harness_replace(clean, before, after), message);
}

TEST(as_editors_save_it) {
    assert_same("\n", "\r\n");
    assert_same("\n", "\r");
    assert_same("\n", "  \n\n");
    assert_same("format", "\xEF\xBB\xBF"
                          "format");
    assert_same("format: 1\n", "---\n# ours\n");
    assert_same("value\n", "value");
    gsize length = 0;
    g_autofree char *wide = g_convert(clean, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    assert_file_means_clean(harness_write_bytes("mine.yaml", wide, length));
}

TEST(as_people_type_it) {
    assert_same("format: 1", "Format: 1.0");
    assert_same("failure: value", "FAILURE: [Value]");
    assert_same("1.10", "\"1.10.0\"");
    assert_same("[saxpy, sdot]", "SAXPY , Sdot,");
    assert_same("[saxpy, sdot]", "\n      - saxpy\n      - 'sdot'");
    assert_same("n > 4 and data = huge|tiny", "N>=5 AND data==Huge | TINY");
    assert_same("huge|tiny", "\"huge\"|'tiny'");
    assert_same("alpha = 2", "alpha = 2.0");
}

TEST(as_pasted_from_a_web_page) {
    assert_same("acme*", "\u201Cacme*\u201D");
    assert_same("1.10", "\u20181.10\u2019");
    assert_same("n > 4", "n\u00A0>\u00A04");
    assert_same("id: mine", "id: mine\u00A0");
}

TEST(mistakes_name_their_line) {
    assert_refused("    routines", "\troutines", "mine.yaml:7: a tab");
    assert_refused("our card", "our caf\xE9", "mine.yaml:4: not YAML in UTF-8");
    assert_refused("Wrong on", "Wrong: on", "mine.yaml:4: not YAML");
    assert_refused("format: 1", "format: 2", "mine.yaml:1: this release reads format 1, not 2");
    assert_refused("1.10", "v1.10", "mine.yaml:5: 'v1.10' is no version");
    assert_refused("1.10", "1.1", "mine.yaml:5: 'fixed' must be a later version");
    assert_refused("acme*", "*acme", "mine.yaml:6: a value that starts with '*' needs quotes");
    assert_refused("sdot", "sdto", "mine.yaml:7: unknown routine 'sdto'");
    assert_refused("id: mine", "id: \"mi\\0ne\"", "mine.yaml:3: 'id' needs one value");
    assert_refused("    failure: value\n", "", "mine.yaml:3: this defect needs 'failure'");
    assert_refused("value\n", "value\n    when: n = 1\n", "mine.yaml:10: 'when' is given twice");
    assert_refused("value\n", "value\n---\ndefects:\n", "mine.yaml:10: a second YAML document");
    assert_text_refused("", "mine.yaml is empty");
}

TEST(a_mistyped_condition_excuses_nothing) {
    assert_refused("n > 4", "size > 4", "mine.yaml:8: unknown name in a condition 'size'");
    assert_refused("n > 4", "n > fuor", "mine.yaml:8: n is compared with 'fuor'");
    assert_refused("n > 4", "n > 1,000", "n is compared with '1,000'");
    assert_refused("n > 4", "n != layout", "n is compared with 'layout'");
    assert_refused("n > 4", "n > 4|8", "only '=' and '!=' take several values");
    assert_refused("n > 4", "n => 4", "unknown comparison '=>'");
    assert_refused("n > 4", "layout != RowMajor", "choose from: column, row");
    assert_refused("n > 4", "break != shrot:x", "unknown value of break 'shrot:x'");
    assert_refused("= huge|tiny", "!= hgue", "did you mean 'huge'?");
    assert_refused("= huge|tiny", "> huge", "data is no number");
    assert_refused("alpha = 2", "", "a condition is comparisons");
}

TEST(limits) {
    g_autofree char *deep = g_strnfill(500000, '['), *large = g_strnfill((1 << 20) + 1, '#'),
                    *long_number = g_strnfill(2000, '4');
    assert_text_refused(deep, "mine.yaml:1: nested deeper than the limit of 8 levels");
    assert_text_refused(large, "larger than the limit of 1.0");
    assert_refused("4", long_number, "longer than the limit of 2000 bytes");
    g_autoptr(GString) many = g_string_new("defects:\n");
    for (int i = 0; i <= 1000; i++)
        g_string_append_printf(many, "- {id: d%d, summary: s, tests: t, failure: value}\n", i);
    assert_text_refused(many->str, "mine.yaml:1002: more than the limit of 1000 defects");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_editors_save_it),
        cmocka_unit_test(as_people_type_it),
        cmocka_unit_test(as_pasted_from_a_web_page),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(a_mistyped_condition_excuses_nothing),
        cmocka_unit_test(limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
