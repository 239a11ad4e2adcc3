#include "pe_file.h"

#include <string.h>

link_table *link_table_read(const char *path, GError **error) {
    const char *architecture = NULL;
    g_autoptr(link_table) self = pe_file_read(path, &architecture, NULL, error);
    if (!self || g_str_equal(architecture, "x86_64"))
        return g_steal_pointer(&self);
    fail_with(error, "%s is for %s, and this program loads only 64-bit DLLs for x86_64", path,
              architecture);
    return NULL;
}

bool link_table_has_magic(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    return file && g_mapped_file_get_length(file) >= 2 &&
           memcmp(g_mapped_file_get_contents(file), "MZ", 2) == 0;
}
