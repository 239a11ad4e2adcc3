#include "java.h"

#include "text_file.h"
#include "workspace.h"

static bool copy_file(const char *from, const char *to, GError **error) {
    size_t size = 0;
    g_autofree char *contents = text_file_read(from, ARCHIVE_MAX_BYTES, &size, error);
    return contents && text_file_write(to, contents, size, error);
}

static bool copy_folder(const char *from, const char *to, GError **error) {
    g_autoptr(class_path) files = class_path_new();
    bool copied = class_path_add_folder(files, from, "", error);
    for (guint i = 0; copied && i < files->resources->len; i++) {
        const resource *each = files->resources->pdata[i];
        g_autofree char *path = g_build_filename(to, each->name, NULL);
        copied = copy_file(each->path, path, error);
    }
    return copied;
}

const char *java_readable_file(const char *path, GError **error) {
    static GMutex lock;
    if (workspace_suits_java(path))
        return g_intern_string(path);
    const char *temporary = workspace_temporary(error);
    if (!temporary)
        return NULL;
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, path, -1),
                    *copy = g_build_filename(temporary, "copies", name, NULL);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (g_file_test(copy, G_FILE_TEST_EXISTS) ||
        (g_file_test(path, G_FILE_TEST_IS_DIR) ? copy_folder : copy_file)(path, copy, error))
        return g_intern_string(copy);
    g_prefix_error(error, "Java cannot open %s by that name, and a copy failed: ", path);
    return NULL;
}

const char *java_readable_classpath(const char *const *entries, GError **error) {
    g_autoptr(GString) classpath = g_string_new(NULL);
    for (; *entries; entries++) {
        const char *entry = java_readable_file(*entries, error);
        if (!entry)
            return NULL;
        text_join(classpath, G_SEARCHPATH_SEPARATOR_S, "%s", entry);
    }
    return g_intern_string(classpath->str);
}
