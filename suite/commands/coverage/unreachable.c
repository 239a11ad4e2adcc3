#include "unreachable.h"

static void entry_free(void *pointer) {
    unreachable *self = pointer;
    g_strfreev(self->arms);
    g_strfreev(self->sites);
    free_all(self->name, self->why, self);
}

static GStrv list_of(GKeyFile *file, const char *name, const char *key, const char *separators) {
    g_autofree char *value = g_key_file_get_value(file, name, key, NULL);
    GStrv items = names_split(value, separators);
    for (char **item = items; *item; item++)
        g_strstrip(*item);
    return items;
}

GPtrArray *unreachable_read(const char *path, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(entry_free);
    g_auto(GStrv) names = g_key_file_get_groups(file, NULL);
    for (char **name = names; *name; name++) {
        unreachable *added =
            NEW(unreachable, g_strdup(*name), g_key_file_get_value(file, *name, "why", NULL),
                list_of(file, *name, "arms", ";"), list_of(file, *name, "sites", " "));
        g_ptr_array_add(list, added);
        if (!added->why || !*added->why || (!*added->arms && !*added->sites))
            return fail_null(error, "%s: [%s] needs why, and arms or sites", path, *name);
    }
    return g_steal_pointer(&list);
}

const unreachable *unreachable_find(const GPtrArray *list, const site *which) {
    g_auto(GStrv) conditions = names_split(which->arms, "\n");
    FOR_EACH_IN (const unreachable, each, list) {
        if (names_any_glob(NAMES(each->sites), which->id))
            return each;
        for (char **condition = conditions; *condition; condition++)
            if (names_any_glob(NAMES(each->arms), *condition))
                return each;
    }
    return NULL;
}
