#include "native_file.h"

#include <string.h>

native_file *native_file_new(native_format format, const char *system, const char *architecture) {
    return NEW(native_file, format, system, native_architecture(architecture),
               .needs = g_ptr_array_new(), .run_paths = g_ptr_array_new(),
               .version_needs = g_array_new(false, false, sizeof(version_need)),
               .versions = g_ptr_array_new(),
               .exports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
               .imports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
}

void native_file_take_symbols(native_file *self, const link_table *symbols) {
    g_hash_table_unref(self->exports);
    g_hash_table_unref(self->imports);
    self->exports = g_hash_table_ref(symbols->exports);
    self->imports = g_hash_table_ref(symbols->imports);
}

void native_file_free(native_file *self) {
    g_ptr_array_unref(self->needs);
    g_ptr_array_unref(self->run_paths);
    g_array_unref(self->version_needs);
    g_ptr_array_unref(self->versions);
    g_hash_table_unref(self->exports);
    g_hash_table_unref(self->imports);
    g_free(self);
}

native_format native_format_of(GBytes *contents) {
    static const struct {
        const char *magic;
        native_format format;
    } formats[] = {{"\177ELF", NATIVE_ELF},
                   {"MZ", NATIVE_PE},
                   {"\xcf\xfa\xed\xfe", NATIVE_MACH_O},
                   {"\xce\xfa\xed\xfe", NATIVE_MACH_O},
                   {"\xfe\xed\xfa", NATIVE_MACH_O},
                   {"\xca\xfe\xba", NATIVE_MACH_O}};
    size_t size = 0;
    const char *start = g_bytes_get_data(contents, &size);
    for (size_t i = 0; size >= 4 && i < G_N_ELEMENTS(formats); i++)
        if (memcmp(start, formats[i].magic, strlen(formats[i].magic)) == 0)
            return formats[i].format;
    return NATIVE_UNKNOWN;
}

GPtrArray *native_files_read(const char *path, native_format format, GError **error) {
    if (native_is_foreign(format))
        return native_llvm_read(path, format, error);
    native_file *only = native_read(path, error);
    if (!only)
        return NULL;
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)native_file_free);
    g_ptr_array_add(files, only);
    return files;
}

const char *native_architecture(const char *word) {
    static const char *const spellings[][2] = {
        {"amd64", "x86_64"}, {"x86-64", "x86_64"}, {"i?86", "x86"},   {"aarch64", "arm64"},
        {"armv*", "arm"},    {"ppc64*", "ppc_64"}, {"riscv*", "risc"}};
    g_autofree char *lower = g_ascii_strdown(word, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (names_glob(spellings[i][0], lower))
            return g_intern_string(spellings[i][1]);
    return g_intern_string(lower);
}

const char *native_stem(const char *name) {
    g_autofree char *base = g_path_get_basename(name), *lower = g_ascii_strdown(base, -1);
    return interned(
        text_substitute(lower, "^lib|(\\.\\d+)*\\.(so|dylib|jnilib|dll)(\\.\\d+)*$", ""));
}
