#include "kernel_tree.h"

#include "folder.h"
#include "text_file.h"

#include <string.h>

#define OPENING "R\"("
#define CLOSING ")\""

enum { MOST_BYTES = 4 << 20, MOST_FOLDERS = 200 };

static char *kernels_folder(const char *root) {
    g_autofree char *whole = g_canonicalize_filename(root, NULL);
    return g_build_filename(whole, "src", "kernels", NULL);
}

/* The limit ends a loop of links. */
GPtrArray *kernel_tree_paths(const char *root) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, kernels_folder(root));
    for (guint i = 0; i < MIN(folders->len, MOST_FOLDERS); i++) {
        g_auto(GStrv) entries = folder_list(folders->pdata[i], NULL);
        for (char **entry = entries; entries && *entry; entry++)
            if (g_file_test(*entry, G_FILE_TEST_IS_DIR))
                g_ptr_array_add(folders, g_strdup(*entry));
            else if (g_str_has_suffix(*entry, ".opencl") &&
                     g_file_test(*entry, G_FILE_TEST_IS_REGULAR))
                g_ptr_array_add(paths, g_strdup(*entry));
    }
    names_sort(paths);
    return paths;
}

static unsigned newlines_in(const char *start, const char *end) {
    unsigned count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

/* A C++ compiler drops the carriage returns of a raw string. */
static bool add_file(kernel_tree *self, const char *path, const char *name, GError **error) {
    g_autofree char *bytes = text_file_read(path, MOST_BYTES, NULL, error);
    if (!bytes)
        return false;
    g_autoptr(GString) whole = g_string_new(bytes);
    g_string_replace(whole, "\r\n", "\n", 0);
    const char *opening = strstr(whole->str, OPENING),
               *start = opening ? opening + strlen(OPENING) : NULL,
               *end = start ? strstr(start, CLOSING) : NULL;
    if (!end)
        return fail(error, "%s is no kernel file of CLBlast: it has no " OPENING " ... " CLOSING,
                    path);
    kernel_file added = {g_intern_string(path),
                         {g_intern_string(name), interned(g_strndup(start, (gsize)(end - start)))},
                         1 + newlines_in(whole->str, start),
                         g_array_new(true, false, sizeof(site))};
    added.text.probed = sites_find(added.text.plain, added.first_line, added.sites, &self->pool);
    g_array_append_val(self->files, added);
    return true;
}

kernel_tree *kernel_tree_read(const char *root, GError **error) {
    g_autoptr(GPtrArray) paths = kernel_tree_paths(root);
    if (!paths->len)
        return fail_null(error,
                         g_file_test(root, G_FILE_TEST_IS_DIR)
                             ? "%s is no CLBlast source tree: it has no src/kernels/**/*.opencl"
                             : "there is no folder %s",
                         root);
    g_autoptr(kernel_tree) self =
        NEW(kernel_tree, g_array_new(true, false, sizeof(kernel_file)), site_pool_new());
    g_autofree char *folder = kernels_folder(root);
    FOR_EACH_IN (const char, path, paths)
        if (!add_file(self, path, path + strlen(folder) + 1, error))
            return NULL;
    return g_steal_pointer(&self);
}

void kernel_tree_free(kernel_tree *self) {
    FOR_EACH (kernel_file, each, self->files)
        g_array_unref(each->sites);
    g_array_unref(self->files);
    site_pool_clear(&self->pool);
    g_free(self);
}

/* Its strings of several lines, one after the other. */
static char *texts_in(const char *library, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(library, false, error);
    if (!file)
        return NULL;
    GString *texts = g_string_new(NULL);
    const char *start = g_mapped_file_get_contents(file),
               *end = start + g_mapped_file_get_length(file);
    for (const char *zero = NULL; start < end && (zero = memchr(start, 0, (size_t)(end - start)));
         start = zero + 1)
        if (strchr(start, '\n'))
            g_string_append_c(g_string_append(texts, start), '\1');
    return g_string_free(texts, false);
}

static unsigned first_line_lacking(const kernel_file *file, const char *texts) {
    const char *plain = file->text.plain;
    size_t held = 0;
    for (size_t lacked = strlen(plain); lacked - held > 1;) {
        size_t middle = (held + lacked) / 2;
        g_autofree char *beginning = g_strndup(plain, middle);
        *(strstr(texts, beginning) ? &held : &lacked) = middle;
    }
    return file->first_line + newlines_in(plain, plain + held);
}

bool kernel_tree_check_library(const kernel_tree *self, const char *library, GError **error) {
    g_autofree char *texts = texts_in(library, error);
    if (!texts)
        return false;
    const kernel_file *first = NULL;
    unsigned differing = 0;
    FOR_EACH (const kernel_file, each, self->files)
        if (!strstr(texts, each->text.plain) && !differing++)
            first = each;
    return !first ||
           fail(error,
                "the tree's kernels are not those of %s: %u of %u files differ, first at %s:%u. "
                "Build the library from this tree, or name the tree that it was built from",
                library, differing, self->files->len, first->path,
                first_line_lacking(first, texts));
}
