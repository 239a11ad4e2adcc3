/* Here only DLLs are read. */
#include "native_file.h"
#include "pe_file.h"

native_file *native_read(const char *path, GError **error) {
    const char *architecture = NULL;
    g_autoptr(GPtrArray) needs = g_ptr_array_new();
    g_autoptr(link_table) symbols = pe_file_read(path, &architecture, needs, error);
    if (!symbols)
        return NULL;
    native_file *self = native_file_new(NATIVE_PE, "windows", architecture);
    g_ptr_array_extend(self->needs, needs, NULL, NULL);
    native_file_take_symbols(self, symbols);
    return self;
}

bool native_is_foreign(native_format format) {
    return format == NATIVE_ELF || format == NATIVE_MACH_O;
}

const char *native_llvm_tool(void) {
    return NULL;
}

GPtrArray *native_llvm_read(const char *path, G_GNUC_UNUSED native_format format, GError **error) {
    fail_with(error, "%s is for another system, whose libraries are read only on Linux", path);
    return NULL;
}

const char *native_host_architecture(void) {
    return native_architecture("x86_64");
}
