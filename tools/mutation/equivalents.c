#include "mutants.h"

GHashTable *equivalents_read(const char *path, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) reasons = g_key_file_get_groups(file, NULL);
    for (char **reason = reasons; *reason; reason++) {
        g_autofree char *why = g_key_file_get_value(file, *reason, "why", NULL),
                        *words = g_key_file_get_value(file, *reason, "mutants", NULL);
        if (!why || !*why || !words)
            return fail_null(error, "%s: [%s] needs both why and mutants", path, *reason);
        g_auto(GStrv) ids = names_split(words, " ");
        for (char **id = ids; *id; id++)
            g_hash_table_insert(listed, g_strdup(*id), g_strdup(*reason));
    }
    return g_steal_pointer(&listed);
}
