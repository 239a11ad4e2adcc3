/* Tuners' files and CLBlast source trees, as --tuning and --tuning-since read them. */
#include "tuning_files.h"

#include "harness.h"
#include "tuning_database.h"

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
    for (const char *const *pair = names_and_texts; *pair; pair += 2) {
        zip_int64_t added =
            zip_file_add(zip, pair[0], zip_source_buffer(zip, pair[1], strlen(pair[1]), 0), 0);
        zip_set_file_compression(zip, (zip_uint64_t)added, ZIP_CM_DEFLATE, 1);
    }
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
        {"Anvil", "Anvil\xAE"},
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
    assert_contains(edited_file("WPT=4", "WPT=4 WPT=2"), "each NAME=VALUE once; see WPT");
    assert_contains(edited_file("\"32\"", "64"), "is 64, but the parameters have PRECISION=32");
    assert_contains(edited_file("WPT=4", "WPT=0"), "WPT must be from 1");
    assert_contains(sets_in(harness_write_bytes("a.json", "\xFF\xFE{\0}\0", 6)), "UTF-16");
    assert_contains(zipped(WORDS("a.json", "")), "results.ZIP/a.json is empty");
    assert_contains(zipped(WORDS("log.txt", "")), "holds no .json file");
}

/* The same files in a folder and in a ZIP, which must read alike. */
static const char *together(const char *const *names_and_texts) {
    harness_output(WORDS("rm", "-rf", "results.ZIP"));
    for (const char *const *pair = names_and_texts; *pair; pair += 2) {
        g_autofree char *name = g_build_filename("results.ZIP", pair[0], NULL);
        harness_write(name, pair[1]);
    }
    const char *in_folder = sets_in(harness_scratch("results.ZIP"));
    harness_output(WORDS("rm", "-rf", "results.ZIP"));
    assert_string_equal(zipped(names_and_texts), in_folder);
    return in_folder;
}

TEST(the_files_of_other_programs_are_passed_over) {
    g_autofree char *large = g_strnfill((16 << 20) + 1, ' ');
    const char *good = harness_read(tuner_file);
    assert_string_equal(
        together(WORDS("compile_commands.json", large, "vcpkg.json", "{\"name\": \"clblast\"}",
                       "launch.json", "// a comment\n{}", "empty.json", "", "list.json", "[1]",
                       "database.json", "{\"sections\": [{\"kernel_family\": \"copy\"}]}",
                       "clblast_notes.json", "{}", "renamed.json", good)),
        in_tuner_file);
    assert_contains(together(WORDS("compile_commands.json", "[]")), "holds no .json file");

    harness_write("build/clblast_xaxpy_32.json", good);
    harness_write("build/folder.json/file", "");
    harness_output(WORDS("ln", "-s", "absent", "build/compile_commands.json"));
    assert_string_equal(sets_in(harness_scratch("build")), in_tuner_file);
}

TEST(a_damaged_file_among_good_ones_is_named) {
    const char *good = harness_read(tuner_file), *cut = harness_replace(good, "]\n}", "");
    const char *const damaged[][3] = {
        {"clblast_copy_64.json", "", "clblast_copy_64.json is empty"},
        {"clblast_copy_64 (1).json", "{}", "clblast_copy_64 (1).json: the text field"},
        {"renamed.json", cut, "renamed.json:"},
        {"renamed.json", harness_replace(good, " WPT=4", ""), "renamed.json: \"best_param"},
        {"renamed.json", harness_replace(good, "kernel_family", "x"), "renamed.json: the text"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++)
        assert_contains(together(WORDS("a.json", good, damaged[i][0], damaged[i][1])),
                        damaged[i][2]);
    harness_write("wide/a.json", good);
    g_autofree char *wide = g_convert(good, -1, "UTF-16LE", "UTF-8", NULL, NULL, NULL);
    harness_write_bytes("wide/b.json", wide, 2 * strlen(good));
    assert_contains(sets_in(harness_scratch("wide")), "b.json is not UTF-8 text");
}

#define RESULT(time, parameters) "{\"time\": " #time ", \"parameters\": {" parameters "}}"
#define TUNED(family, results)                                                                     \
    "{\"kernel_family\": \"" family "\", \"precision\": \"32\", \"results\": [" results "]}"
#define BEST(family, parameters)                                                                   \
    "{\"kernel_family\": \"" family "\", \"precision\": 32, \"best_parameters\": \"" parameters    \
    "\"}"
#define ONE_SIZE(tiled, direct, limit)                                                             \
    TUNED("gemm_routine_single_size", RESULT(tiled, "\"XGEMM_MIN_INDIRECT_SIZE\": 0") "," RESULT(  \
                                          direct, "\"XGEMM_MIN_INDIRECT_SIZE\": " #limit))
#define OLD_GEMM                                                                                   \
    "KWG=32 KWI=2 MDIMA=8 MDIMC=8 MWG=64 NDIMB=8 NDIMC=8 NWG=32 SA=1 SB=0 STRM=0 STRN=0 VWM=4 "    \
    "VWN=2"

TEST(every_tuner_of_every_release) {
    static const char *const files[][2] = {
        {ONE_SIZE(2.5, 1.5, 301), "32 GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=301\n"},
        {ONE_SIZE(1.5, 2.5, 301), "32 GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=1\n"},
        {ONE_SIZE(-1.0, 2.5, 1100001), "32 GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=16384\n"},
        {ONE_SIZE(-1.0, -1.0, 301), "of a trial that worked"},
        {BEST("gemm_routine", "XGEMM_MIN_INDIRECT_SIZE=896"), "INDIRECT_SIZE=896\n"},
        {BEST("trsv_routine", "TRSV_BLOCK_SIZE=24"), "32 TrsvRoutine:TRSV_BLOCK_SIZE=24\n"},
        {BEST("xgemm_1", OLD_GEMM), "32 Xgemm:GEMMK=0,KREG=1,KWG=32,KWI=2,MDIMA=8,MDIMC=8,MWG=64,"},
        {BEST("xgemm", OLD_GEMM), "32 Xgemm:GEMMK=0,KREG=1,KWG=32,"},
        {BEST("xgemm_12", "GEMMK=1 " OLD_GEMM), "lacks KREG"},
        {BEST("invert", "INTERNAL_BLOCK_SIZE=16"), "=16,LOCALPAD=0,TMMWGSX=4,TMMWGSY=4\n"},
        {TUNED("xgemv_1", RESULT(1, "\"WGS1\": 64, \"WPT1\": 2, \"VW1\": 1")),
         "32 Xgemv:WGS1=64,WPT1=2\n"},
        {BEST("xgemv_2", "VW2=2 WGS2=64 WPT2=4"), "32 XgemvFast:VW2=2,WGS2=64,WPT2=4\n"},
        {BEST("xgemv_3", "VW3=2 WGS3=64 WPT3=4"), "32 XgemvFastRot:VW3=2,WGS3=64,WPT3=4\n"},
        {BEST("xdot", "VW=1 WGS1=128 WGS2=32"), "32 Xdot:WGS1=128,WGS2=32\n"},
        {BEST("xdot_1", "WGS2=32"), "lacks WGS1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_contains(sets_in(harness_write("a.json", files[i][0])), files[i][1]);
}

TEST(the_stages_of_a_reduction_are_also_tried_together) {
    assert_string_equal(
        together(WORDS("1.json", BEST("xdot_1", "WGS1=256"), "2.json", BEST("xdot_2", "WGS2=32"))),
        "32 Xdot:WGS1=256,WGS2=64\n32 Xdot:WGS1=64,WGS2=32\n32 Xdot:WGS1=256,WGS2=32\n");
}

TEST(an_old_source_tree_in_which_the_tuners_ran) {
    harness_write(
        "old/src/database/kernels/xgemm/xgemm_32.hpp",
        "\"Xgemm\", Precision::kSingle, {\"KWG\", \"KWI\", \"MDIMA\", \"MDIMC\", \"MWG\","
        "\"NDIMB\", \"NDIMC\", \"NWG\", \"SA\", \"SB\", \"STRM\", \"STRN\", \"VWM\", \"VWN\"}"
        "kDeviceNameDefault, Params{32, 2, 8, 8, 64, 8, 8, 32, 1, 0, 0, 0, 4, 2}");
    harness_write("old/vcpkg.json", "{}");
    harness_write("old/clblast_xaxpy_32.json", harness_read(tuner_file));
    assert_string_equal(sets_in(harness_scratch("old")),
                        "32 Xaxpy:VW=2,WGS=64,WPT=4\n"
                        "32 Xgemm:GEMMK=0,KREG=1,KWG=32,KWI=2,MDIMA=8,MDIMC=8,MWG=64,NDIMB=8,"
                        "NDIMC=8,NWG=32,SA=1,SB=0,STRM=0,STRN=0,VWM=4,VWN=2\n");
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

/* The first tree with `count` more entries, each of which is a new set if `distinct`. */
static const char *longer_tree(int count, bool distinct) {
    g_autoptr(GString) entries = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(entries, "{ Name{\"%d\"}, Params{1, %d, 1} },", i,
                               distinct ? i + 1 : 64);
    g_string_append(entries, "{ Name");
    return edited_tree("{ Name", entries->str);
}

TEST(limits_of_one_file) {
    g_autofree char *deep = g_strnfill(1 << 20, '['), *large = g_strnfill((16 << 20) + 1, ' ');
    assert_contains(sets_in(harness_write("a.json", deep)), "deeper than the limit of 2048 levels");
    assert_contains(sets_in(harness_write("a.json", large)), "larger than the limit of 16.0");
    assert_contains(zipped(WORDS("a.json", large)), "limit");
    assert_contains(longer_tree(2000, false), "more than the limit of 2000 entries");
    assert_contains(edited_tree("// Made", large), "larger than the limit of 1.0");
}

/* None of these files is JSON, so a reader that counted as it went would complain of that. */
TEST(too_many_or_too_large_files_are_refused_unread) {
    g_autofree char *large = g_strnfill(16 << 20, ' ');
    const char *pairs[2 * 2001 + 1] = {NULL};
    for (size_t i = 0; i < 2001; i++) {
        g_autofree char *name = g_strdup_printf("many/%zu.json", i);
        pairs[2 * i] = g_intern_string(name);
        pairs[2 * i + 1] = "";
        harness_write(name, "");
    }
    assert_contains(sets_in(harness_scratch("many")), "more than the limit of 2000 JSON files");
    assert_contains(zipped(pairs), "more than the limit of 2000 JSON files");
    for (size_t i = 0; i < 17; i++)
        pairs[2 * i + 1] = large;
    pairs[34] = NULL;
    assert_contains(zipped(pairs), "unpacks to more than the limit of 256 MiB");
}

TEST(too_many_sets_in_a_tree) {
    longer_tree(1900, true);
    const char *header = harness_read(harness_scratch("tree" HEADER));
    for (int i = 3; i < 14; i++) {
        g_autofree char *name = g_strdup_printf("large/src/database/kernels/%d/%d_32.hpp", i, i),
                        *start = g_strdup_printf("Params{%d,", i);
        harness_write(name, harness_replace(header, "Params{1,", start));
    }
    assert_contains(sets_in(harness_scratch("large")),
                    "more than the limit of 20000 parameter sets");
}

TEST(a_set_of_many_devices_names_the_first) {
    longer_tree(1900, false);
    g_autoptr(GPtrArray) sets = tuning_files_read(harness_scratch("tree"), NULL, NULL);
    const char *origin = ((tuning_set *)sets->pdata[0])->origin;
    assert_true(g_str_has_prefix(origin, "Acme 0; Acme 1; "));
    assert_true(g_str_has_suffix(origin, "; and others"));
    assert_in_range(strlen(origin), 500, 600);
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

TEST(too_many_entries_in_a_tree_that_is_the_database) {
    longer_tree(1990, false);
    const char *header = harness_read(harness_scratch("tree" HEADER));
    for (int i = 0; i < 51; i++) {
        g_autofree char *name = g_strdup_printf("many/src/database/kernels/%d/%d_32.hpp", i, i);
        harness_write(name, header);
    }
    g_autoptr(GError) error = NULL;
    assert_null(tuning_database_read(harness_scratch("many"), &error));
    assert_contains(error->message, "more than the limit of 100000 entries in all files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_a_folder_and_a_zip),
        cmocka_unit_test(a_file_as_it_is_saved_or_edited),
        cmocka_unit_test(mistakes_in_a_file_name_their_cause),
        cmocka_unit_test(the_files_of_other_programs_are_passed_over),
        cmocka_unit_test(a_damaged_file_among_good_ones_is_named),
        cmocka_unit_test(every_tuner_of_every_release),
        cmocka_unit_test(the_stages_of_a_reduction_are_also_tried_together),
        cmocka_unit_test(an_old_source_tree_in_which_the_tuners_ran),
        cmocka_unit_test(a_source_tree_as_it_is_saved_or_edited),
        cmocka_unit_test(mistakes_in_a_source_tree_name_their_line),
        cmocka_unit_test(limits_of_one_file),
        cmocka_unit_test(too_many_or_too_large_files_are_refused_unread),
        cmocka_unit_test(too_many_sets_in_a_tree),
        cmocka_unit_test(a_set_of_many_devices_names_the_first),
        cmocka_unit_test(only_new_sets_are_run),
        cmocka_unit_test(too_many_entries_in_a_tree_that_is_the_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
