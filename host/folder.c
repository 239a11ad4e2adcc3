#include "folder.h"

#include "names.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 16 };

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

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk) {
    remove(path);
    return 0;
}

bool folder_remove(const char *folder) {
    nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return access(folder, F_OK) != 0;
}
