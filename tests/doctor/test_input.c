/* Jars that are refused, damaged files inside them, and what the output hides. */
#include "java_class.h"

#include "staging.h"

#include <string.h>
#include <unistd.h>

static void assert_refused(const char *jar, const char *reason) {
    const char *temporary = harness_scratch("private");
    assert_int_equal(g_mkdir_with_parents(temporary, 0700), 0);
    g_autoptr(finished) run =
        staging_doctor(WORDS(text_of("TMPDIR=%s", temporary)), WORDS("--jar", jar));
    assert_status(run, 2);
    assert_contains(run->err, reason);
    assert_int_equal(rmdir(temporary), 0);
}

static const char *small_jar(const char *entry) {
    return staging_jar("small.jar", NULL, WORDS(entry, harness_write("file", "some text")));
}

TEST(a_file_that_is_no_whole_jar_is_refused) {
    assert_refused("absent.jar", "cannot read absent.jar");
    assert_refused(harness_write("empty.jar", ""), "not a whole ZIP file");
    assert_refused(harness_write("page.jar", "<html>404</html>"), "not a whole ZIP file");
    assert_int_equal(truncate(small_jar("a.so"), 60), 0);
    assert_refused("small.jar", "not a whole ZIP file");
}

TEST(a_name_that_leaves_the_jar_is_refused) {
    assert_refused(small_jar("../escaped.so"), "points outside the archive");
    assert_false(g_file_test(harness_scratch("escaped.so"), G_FILE_TEST_EXISTS));
}

TEST(a_jar_past_the_size_limit_is_refused) {
    assert_int_equal(truncate(small_jar("a.so"), (off_t)ARCHIVE_MAX_BYTES + 1), 0);
    assert_refused("small.jar", "larger than the limit of 2 GiB");

    /* Byte 27 of an entry in the central directory is the top of its unpacked size. */
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(small_jar("a.so"), &bytes, &size, NULL));
    ((char *)memmem(bytes, size, "PK\1\2", 4))[27] = (char)0xf0;
    assert_true(g_file_set_contents(harness_scratch("small.jar"), bytes, (gssize)size, NULL));
    assert_refused("small.jar", "unpacks to more than the limit of 2 GiB");
}

static const char *jar_of_many(unsigned count, const char *suffix) {
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GBytes) contents = g_bytes_new_static("x", 1);
    for (unsigned i = 0; i < count; i++)
        g_hash_table_insert(files, g_strdup_printf("%u%s", i, suffix), contents);
    assert_true(archive_write(harness_scratch("many.jar"), files, NULL));
    return "many.jar";
}

TEST(a_jar_past_the_limit_of_entries_is_refused) {
    assert_refused(jar_of_many(ARCHIVE_MAX_ENTRIES + 1, ""), "limit of 200000 entries");
    assert_refused(jar_of_many(1001, ".so"), "limit of 1000 native libraries");
}

TEST(jars_nest_to_a_limit) {
    const char *jar = small_jar("inner.so");
    for (int depth = 0; depth < 2; depth++)
        jar = staging_jar("outer.jar", NULL, WORDS("BOOT-INF/lib/a.jar", jar));
    g_autoptr(finished) run = staging_doctor(NULL, WORDS("--jar", jar));
    assert_findings(run, "library-damaged");
    assert_refused(staging_jar("deep.jar", NULL, WORDS("b.jar", jar)),
                   "nested deeper than the limit");
}

TEST(a_damaged_class_is_read_safely) {
    g_autofree char *bytes = NULL;
    size_t size = 0, refused = 0;
    assert_true(g_file_get_contents(
        staging_class("A", "class A { static final int B = -7; native void c(); }"), &bytes, &size,
        NULL));
    g_autoptr(GBytes) contents = g_bytes_new_static(bytes, size),
                      half = g_bytes_new(bytes, size / 2);
    g_autoptr(java_class) whole = java_class_parse(contents);
    assert_int_equal(GPOINTER_TO_INT(g_hash_table_lookup(whole->constants, "B")), -7);
    assert_string_equal(whole->native_methods->pdata[0], "c");
    assert_null(java_class_parse(half));
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (char)~bytes[i];
        g_autoptr(java_class) damaged = java_class_parse(contents);
        refused += !damaged;
        bytes[i] = (char)~bytes[i];
    }
    assert_in_range(refused, 4, size - 1);
}

TEST(the_home_folder_and_user_name_are_hidden) {
    harness_write("home/zebedee/README", "");
    const char *home = harness_scratch("home/zebedee");
    const char *jar = staging_jar("home/zebedee/a.jar", NULL,
                                  WORDS("by-zebedee/lib.so", harness_write("file", "some text")));
    const char *const *user = WORDS(text_of("HOME=%s", home), "USER=zebedee");
    g_autoptr(finished) text = harness_conform(user,
                                               WORDS("doctor", "--jar", jar, "--junit", "a.xml")),
                        json = staging_doctor(user, WORDS("--jar", jar)),
                        refusal = staging_doctor(user, WORDS("--jar", text_of("%s/b.jar", home)));
    const char *outputs[] = {text->out, json->out,
                             harness_xpath(harness_scratch("a.xml"), "string(/)")};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        assert_contains(outputs[i], "~/a.jar");
        assert_contains(outputs[i], "by-<user>/lib.so");
        assert_lacks(outputs[i], "zebedee");
    }
    assert_contains(refusal->err, "cannot read ~/b.jar");
}

TEST(the_report_does_not_replace_a_jar) {
    const char *jar = small_jar("a.txt"), *other = staging_jar("other.jar", jar, NULL);
    const char *const *commands[] = {WORDS("--jar", jar, "--junit", "small.jar"),
                                     WORDS("--jar", other, "--baseline", jar, "--junit", jar)};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(finished) run = staging_doctor(NULL, commands[i]);
        assert_true(g_str_has_prefix(harness_read(jar), "PK"));
        assert_contains(run->err, "is an input, and would be overwritten");
        assert_status(run, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_no_whole_jar_is_refused),
        cmocka_unit_test(a_name_that_leaves_the_jar_is_refused),
        cmocka_unit_test(a_jar_past_the_size_limit_is_refused),
        cmocka_unit_test(a_jar_past_the_limit_of_entries_is_refused),
        cmocka_unit_test(jars_nest_to_a_limit),
        cmocka_unit_test(a_damaged_class_is_read_safely),
        cmocka_unit_test(the_home_folder_and_user_name_are_hidden),
        cmocka_unit_test(the_report_does_not_replace_a_jar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
