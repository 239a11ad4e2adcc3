#include "text_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

char *text_file_read(const char *path, size_t limit, size_t *length, GError **error) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail_with(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    char block[BUFSIZ];
    while (text->len <= limit && !feof(file) && !ferror(file))
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause || text->len > limit) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        if (cause)
            fail_with(error, "cannot read %s: %s", path, g_strerror(cause));
        else
            fail_with(error, "%s is larger than the limit of %s", path, size);
        return NULL;
    }
    if (length)
        *length = text->len;
    return g_string_free(g_steal_pointer(&text), false);
}

static bool write_in_place(const char *path, const char *text, size_t length, GError **error) {
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(text, 1, length, file) == length;
    if (file && fclose(file) != 0)
        written = false;
    return written || fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool text_file_write(const char *path, const char *text, size_t length, GError **error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return write_in_place(path, text, length, error);
    g_autofree char *link_target = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "cannot write %s: %s", path, g_strerror(errno));
    if (g_file_set_contents(link_target ? link_target : path, text, (gssize)length, error))
        return true;
    g_prefix_error(error, "cannot write %s: ", path);
    return false;
}
