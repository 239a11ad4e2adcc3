/* No file includes a header from a folder that comes after its own in the top CMakeLists.txt. The
   include paths alone would let a binding's or a relative one through. */
#include "files.h"
#include "names.h"

#include "harness.h"

#include <string.h>

/* The bindings are the last layer. */
static GStrv layers(void) {
    const char *list =
        strstr(harness_read(CONFORM_SOURCE_DIR "/CMakeLists.txt"), "IN ITEMS") + strlen("IN ITEMS");
    g_autofree char *text = g_strdup_printf("%.*s suite/bindings", (int)strcspn(list, ")"), list);
    return names_split(text, " \n");
}

/* NULL, or the first header of the text that only later layers have. */
static const char *upward_include(const char *text, guint layer, GHashTable *lowest) {
    g_autoptr(GRegex) include =
        g_regex_new("^#include \"(?:.*/)?(.*)\"", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *header = g_match_info_fetch(match, 1);
        if (GPOINTER_TO_UINT(g_hash_table_lookup(lowest, header)) > layer)
            return g_intern_string(header);
    }
    return NULL;
}

TEST(no_include_points_upward) {
    g_auto(GStrv) folders = layers();
    g_autoptr(GHashTable) layer_of = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          lowest = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; folders[i]; i++) {
        g_autofree char *folder = g_build_filename(CONFORM_SOURCE_DIR, folders[i], NULL);
        g_auto(GStrv) files =
            names_split(harness_output(WORDS("find", folder, "-name", "*.[ch]")), "\n");
        assert_non_null(files[0]);
        for (char **file = files; *file; file++)
            g_hash_table_insert(layer_of, g_strdup(*file), GUINT_TO_POINTER(i + 1));
    }
    g_autoptr(GList) files = names_sorted_keys(layer_of);
    for (const GList *file = files; file; file = file->next) {
        void *layer = g_hash_table_lookup(layer_of, file->data),
             *other = g_hash_table_lookup(lowest, files_name(file->data));
        if (!other || GPOINTER_TO_UINT(layer) < GPOINTER_TO_UINT(other))
            g_hash_table_insert(lowest, (char *)files_name(file->data), layer);
    }
    assert_string_equal(upward_include("#include \"../x/ledger.h\"", 1, lowest), "ledger.h");
    for (const GList *file = files; file; file = file->next) {
        const char *header =
            upward_include(harness_read(file->data),
                           GPOINTER_TO_UINT(g_hash_table_lookup(layer_of, file->data)), lowest);
        if (header)
            fail_msg("%s includes %s", (char *)file->data, header);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_include_points_upward),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
