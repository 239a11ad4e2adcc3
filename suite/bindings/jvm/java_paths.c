#include "java_runtime.h"

#include "class_path.h"
#include "files.h"
#include "folder.h"
#include "text_file.h"
#include "workspace.h"

GStrv java_classpath_entries(const char *classpath) {
    g_autoptr(GStrvBuilder) entries = g_strv_builder_new();
    g_auto(GStrv) given = names_split(classpath, G_SEARCHPATH_SEPARATOR_S);
    for (char **entry = given; *entry; entry++) {
        g_autofree char *path = g_canonicalize_filename(*entry, NULL),
                        *folder = g_path_get_dirname(path);
        g_auto(GStrv) files = g_str_equal(files_name(path), "*") ? folder_list(folder, NULL) : NULL;
        for (char **file = files; files && *file; file++)
            if (names_glob("*.jar", *file))
                g_strv_builder_add(entries, *file);
        if (!files)
            g_strv_builder_add(entries, path);
    }
    return g_strv_builder_end(entries);
}

const char *java_expand_classpath(const char *classpath) {
    g_auto(GStrv) entries = java_classpath_entries(classpath);
    return interned(g_strjoinv(G_SEARCHPATH_SEPARATOR_S, entries));
}

const char *java_installed_jars(const char *folder) {
    if (!g_file_test(workspace_installed(folder), G_FILE_TEST_IS_DIR))
        return NULL;
    const char *jars = java_expand_classpath(workspace_installed(phrase("%s/*", folder)));
    return *jars ? jars : NULL;
}

static bool has_classes(const char *entry, const char *classes) {
    g_autoptr(class_path) files = class_path_new();
    return class_path_add(files, entry, NULL) && class_path_match(files, classes);
}

const char *java_classpath_replacing(const char *classpath, const char *classes, const char *jar) {
    g_auto(GStrv) entries = java_classpath_entries(classpath);
    g_autoptr(GString) changed = g_string_new(jar);
    for (char **entry = entries; *entry; entry++)
        if (!has_classes(*entry, classes))
            g_string_append_printf(changed, G_SEARCHPATH_SEPARATOR_S "%s", *entry);
    return g_intern_string(changed->str);
}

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

const char *java_worker_classpath(const char *classpath, GError **error) {
    g_auto(GStrv) entries = java_classpath_entries(classpath);
    const char *jars = java_readable_classpath(NAMES(entries), error),
               *own =
                   jars ? java_readable_file(workspace_installed("native-task.jar"), error) : NULL;
    return own ? phrase("%s" G_SEARCHPATH_SEPARATOR_S "%s", jars, own) : NULL;
}
