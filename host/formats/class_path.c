#include "class_path.h"

#include "files.h"
#include "folder.h"
#include "text_file.h"

static void resource_free(void *pointer) {
    resource *self = pointer;
    free_all(self->name, self->path, self);
}

class_path *class_path_new(void) {
    return NEW(class_path, g_ptr_array_new_with_free_func(resource_free),
               g_hash_table_new(g_str_hash, g_str_equal),
               g_ptr_array_new_with_free_func((GDestroyNotify)archive_close));
}

void class_path_free(class_path *self) {
    g_hash_table_unref(self->first);
    g_ptr_array_unref(self->resources);
    g_ptr_array_unref(self->archives);
    g_free(self);
}

static bool add(class_path *self, resource each, GError **error) {
    resource *added = g_memdup2(&each, sizeof each);
    g_ptr_array_add(self->resources, added);
    if (!g_hash_table_contains(self->first, added->name))
        g_hash_table_insert(self->first, added->name, added);
    return self->resources->len <= ARCHIVE_MAX_ENTRIES ||
           fail(error, "with %s there are more than the limit of %d entries", each.origin,
                ARCHIVE_MAX_ENTRIES);
}

bool class_path_add_jar(class_path *self, const char *path, const char *origin, GError **error) {
    archive *zip = archive_open(path, error);
    if (!zip)
        return false;
    g_ptr_array_add(self->archives, zip);
    guint64 size = archive_unpacked_size(zip, archive_names(zip));
    if (size > ARCHIVE_MAX_BYTES - self->unpacked_size)
        return fail(error, "%s unpacks to more than the limit of 2 GiB", origin);
    self->unpacked_size += size;
    origin = g_intern_string(origin);
    for (const char *const *name = archive_names(zip); *name; name++)
        if (!add(self, (resource){g_strdup(*name), origin, zip}, error))
            return false;
    return true;
}

bool class_path_add_folder(class_path *self, const char *path, const char *prefix, GError **error) {
    const char *origin = g_intern_string(path);
    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(pending, g_strdup(""));
    for (guint i = 0; i < pending->len; i++) {
        g_autofree char *folder = g_build_filename(path, pending->pdata[i], NULL);
        g_auto(GStrv) files = folder_list(folder, i == 0 ? error : NULL);
        if (!files && i == 0)
            return false;
        for (char **file = files; files && *file; file++) {
            const char *base = files_name(*file);
            /* A link to a folder may lead in a circle. */
            if (g_file_test(*file, G_FILE_TEST_IS_DIR) &&
                !g_file_test(*file, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(pending, g_strconcat(pending->pdata[i], base, "/", NULL));
            else if (g_file_test(*file, G_FILE_TEST_IS_REGULAR) &&
                     !add(self,
                          (resource){g_strconcat(prefix, pending->pdata[i], base, NULL), origin,
                                     NULL, g_strdup(*file)},
                          error))
                return false;
        }
    }
    return true;
}

bool class_path_add(class_path *self, const char *path, GError **error) {
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? class_path_add_folder(self, path, "", error)
                                                 : class_path_add_jar(self, path, path, error);
}

const resource *class_path_match(const class_path *self, const char *pattern) {
    FOR_EACH_IN (resource, each, self->resources)
        if (names_glob(pattern, each->name))
            return each;
    return NULL;
}

GBytes *resource_read(const resource *self, GError **error) {
    return self->zip ? archive_read(self->zip, self->name, CLASS_PATH_MAX_FILE_BYTES, error)
                     : text_file_bytes(self->path, CLASS_PATH_MAX_FILE_BYTES, error);
}
