#include "folder.h"

#include <glib/gstdio.h>

GStrv folder_list(const char *folder, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    GPtrArray *paths = g_ptr_array_new();
    for (const char *name = NULL; (name = g_dir_read_name(listing));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    names_sort(paths);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, false);
}

bool folder_remove(const char *folder) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(found, g_strdup(folder));
    for (guint i = 0; i < found->len; i++) {
        g_auto(GStrv) inside = g_file_test(found->pdata[i], G_FILE_TEST_IS_SYMLINK)
                                   ? NULL
                                   : folder_list(found->pdata[i], NULL);
        for (char **path = inside; path && *path; path++)
            g_ptr_array_add(found, g_strdup(*path));
    }
    for (guint i = found->len; i-- > 0;)
        g_remove(found->pdata[i]);
    return !g_file_test(folder, G_FILE_TEST_EXISTS);
}
