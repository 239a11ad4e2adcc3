/* Tuners' files and CLBlast source trees, as --tuning and --tuning-since read them. */
#include "tuning_files.h"

#include "harness.h"

#include <string.h>
#include <zip.h>

#define FIXTURES CONFORM_SOURCE_DIR "/fixtures/tuning/"
#define HEADER "/src/database/kernels/xaxpy/xaxpy_32.hpp"

static const char tuner_file[] = FIXTURES "tuner/clblast_xaxpy_32.json",
                  old_tree[] = FIXTURES "tree-1", new_tree[] = FIXTURES "tree-2";
static const char in_tuner_file[] = "32 Xaxpy:VW=2,WGS=64,WPT=4\n",
                  in_old_tree[] = "32 Xaxpy:VW=1,WGS=64,WPT=2\n32 Xaxpy:VW=2,WGS=128,WPT=1\n";

/* The sets, one a line, or else the message. */
static const char *sets_in(const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) sets = tuning_files_read(path, NULL, &error);
    g_autoptr(GString) text = g_string_new(sets ? NULL : error->message);
    for (guint i = 0; sets && i < sets->len; i++) {
        const tuning_set *set = sets->pdata[i];
        g_string_append_printf(text, "%d %s\n", set->precision->code, tuning_set_text(set));
    }
    return g_intern_string(text->str);
}

static const char *edited_file(const char *before, const char *after) {
    return sets_in(
        harness_write("a.json", harness_replace(harness_read(tuner_file), before, after)));
}

static const char *edited_tree(const char *before, const char *after) {
    harness_write("tree" HEADER,
                  harness_replace(harness_read(FIXTURES "tree-1" HEADER), before, after));
    return sets_in(harness_scratch("tree"));
}

static const char *zipped(const char *const *names_and_texts) {
    zip_t *zip = zip_open(harness_scratch("results.ZIP"), ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (const char *const *pair = names_and_texts; *pair; pair += 2)
        zip_file_add(zip, pair[0], zip_source_buffer(zip, pair[1], strlen(pair[1]), 0), 0);
    assert_int_equal(zip_close(zip), 0);
    return sets_in(harness_scratch("results.ZIP"));
}

TEST(a_file_a_folder_and_a_zip) {
    assert_string_equal(sets_in(tuner_file), in_tuner_file);
    assert_string_equal(sets_in(FIXTURES "tuner"),
                        "32 Xaxpy:VW=2,WGS=64,WPT=4\n64 Xdot:WGS1=64,WGS2=32\n");
    assert_string_equal(zipped(WORDS("my card/A.JSON", harness_read(tuner_file),
                                     "__MACOSX/my card/._A.JSON", "\1", "log.txt", "")),
                        in_tuner_file);
}

TEST(a_file_as_it_is_saved_or_edited) {
    static const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"{\n", "\uFEFF{\n"},
        {"\"32\"", "32"},
        {"\"xaxpy\"", "\"Xaxpy\""},
        {"VW=2 WGS=64", "wgs = 64, vw = 2"},
        {"best_parameters", "unused"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        assert_string_equal(edited_file(edits[i][0], edits[i][1]), in_tuner_file);
}

TEST(mistakes_in_a_file_name_their_cause) {
    assert_contains(edited_file("0.500", "0,500"), "a.json:9: not JSON");
    assert_contains(edited_file("]\n}", ""), "not JSON");
    assert_contains(edited_file("best_time", "best_parameters"), "a.json:6: not JSON: duplicate");
    assert_contains(edited_file("\"xaxpy\"", "\"xfft\""), "\"xfft\", which is no kernel");
    assert_contains(edited_file("kernel_family", "name"), "no CLBlast tuner wrote this");
    assert_contains(edited_file("\"32\"", "\"single\""), "\"precision\" must be 16, 32");
    assert_contains(edited_file(" WPT=4", ""), "\"best_parameters\" lacks WPT");
    assert_contains(edited_file("WPT=4", "WPT=4.5"), "WPT in \"best_parameters\" is not a whole");
    assert_contains(edited_file("WPT=4", "WPT=0"), "WPT must be from 1");
    assert_contains(sets_in(harness_write_bytes("a.json", "\xFF\xFE{\0}\0", 6)), "UTF-16");
    assert_contains(zipped(WORDS("a.json", "")), "results.ZIP/a.json is empty");
    assert_contains(zipped(WORDS("log.txt", "")), "holds no .json file");
}

TEST(a_source_tree_as_it_is_saved_or_edited) {
    assert_string_equal(sets_in(old_tree), in_old_tree);
    assert_string_equal(edited_tree("\n", "\r\n"), in_old_tree);
    assert_string_equal(edited_tree("// Made", "\uFEFF// Made"), in_old_tree);
    assert_string_equal(edited_tree("Name{", "Name {\n"), in_old_tree);
    assert_string_equal(edited_tree("{ kDeviceName", "// { kDeviceName"),
                        "32 Xaxpy:VW=1,WGS=64,WPT=2\n");
    assert_string_equal(edited_tree("{ Name", "/* { Name{\"old\"}, Params{8, 64, 8} },\n*/ { Name"),
                        in_old_tree);
}

TEST(mistakes_in_a_source_tree_name_their_line) {
    assert_contains(edited_tree("128", "12B"), "xaxpy_32.hpp:8: WGS is '12B'");
    assert_contains(edited_tree("Name{", "Device{"), "xaxpy_32.hpp:7: expected Name{");
    assert_contains(edited_tree("\"VW\", \"WGS\", \"WPT\"", ""), "xaxpy_32.hpp:7: expected");
    assert_contains(edited_tree("\"WPT\"", "\"WPX\""), "Xaxpy lacks the parameter WPT");
    assert_contains(edited_tree("\"Xaxpy\"", "\"Xfft\""), "the kernel 'Xfft' is unknown");
}

TEST(limits) {
    g_autofree char *deep = g_strnfill(1 << 20, '['), *large = g_strnfill((16 << 20) + 1, ' ');
    assert_contains(sets_in(harness_write("a.json", deep)), "deeper than the limit of 2048 levels");
    assert_contains(sets_in(harness_write("a.json", large)), "larger than the limit of 16.0");
    assert_contains(zipped(WORDS("a.json", large)), "limit");
    g_autoptr(GString) many = g_string_new(NULL);
    for (int i = 0; i < 2000; i++)
        g_string_append(many, "{ Name{\"\"}, Params{1, 64, 1} },");
    g_string_append(many, "{ Name");
    assert_contains(edited_tree("{ Name", many->str), "more than the limit of 2000 entries");
}

TEST(only_new_sets_are_run) {
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("run", "--group", "tuning", "--tuning", new_tree, "--tuning-since", old_tree,
                    "--binding", "direct", "--jobs", "1", "--junit", "new.xml"));
    assert_status(run, 0);
    const char *report = harness_scratch("new.xml");
    assert_string_equal(harness_xpath(report, "count(//testcase)"), "1");
    assert_string_equal(harness_xpath(report, "//testcase[not(skipped)]/@name"), "xaxpy_4_64_1");

    g_autoptr(GPtrArray) sets = tuning_files_read(new_tree, old_tree, NULL);
    assert_string_equal(((tuning_set *)sets->pdata[0])->origin, "Acme Anvil 200; Acme Anvil 300");

    g_autoptr(finished) none =
        harness_conform(NULL, WORDS("list", "--tuning", old_tree, "--tuning-since", new_tree));
    assert_status(none, 2);
    assert_contains(none->err, "has no parameter set that");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_a_folder_and_a_zip),
        cmocka_unit_test(a_file_as_it_is_saved_or_edited),
        cmocka_unit_test(mistakes_in_a_file_name_their_cause),
        cmocka_unit_test(a_source_tree_as_it_is_saved_or_edited),
        cmocka_unit_test(mistakes_in_a_source_tree_name_their_line),
        cmocka_unit_test(limits),
        cmocka_unit_test(only_new_sets_are_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
