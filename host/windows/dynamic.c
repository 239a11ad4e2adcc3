#include "dynamic.h"

#include "files.h"
#include "system.h"
#include "win32.h"

#include <psapi.h>

enum { MOST_MODULES = 2048 };

static const IMAGE_NT_HEADERS *headers_of(const dynamic_library *self) {
    return (const void *)((const char *)self +
                          ((const IMAGE_DOS_HEADER *)(const void *)self)->e_lfanew);
}

/* An ELF library gets the functions that the program exports in place of those of the library that
   it asked for. Here each import names its DLL, so the slots for OpenCL are changed by hand. */
static void interpose(dynamic_library *self) {
    DWORD imports =
        headers_of(self)->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (const IMAGE_IMPORT_DESCRIPTOR *each = dynamic_address(self, imports);
         imports && each->Name; each++) {
        if (g_ascii_strcasecmp(dynamic_address(self, each->Name), SYSTEM_OPENCL) != 0 ||
            !each->OriginalFirstThunk)
            continue;
        void **slot = dynamic_address(self, each->FirstThunk);
        for (const ULONGLONG *entry = dynamic_address(self, each->OriginalFirstThunk); *entry;
             entry++, slot++) {
            const IMAGE_IMPORT_BY_NAME *import =
                IMAGE_SNAP_BY_ORDINAL(*entry) ? NULL : dynamic_address(self, *entry);
            void *own = import ? dynamic_first_symbol((const char *)import->Name) : NULL;
            if (own && dynamic_unprotect(slot))
                *slot = own;
        }
    }
}

/* A DLL's own folder comes first in the search for what it needs. A JVM has those in the one above.
 */
static HMODULE load_file(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL),
                    *above = g_canonicalize_filename("../..", whole);
    g_autofree wchar_t *wide = win32_wide(whole), *folder = win32_wide(above);
    if (g_ascii_strcasecmp(files_name(whole), files_name(SYSTEM_JVM)) == 0)
        SetDllDirectoryW(folder);
    return LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
}

dynamic_library *dynamic_open(const char *path, unsigned flags, GError **error) {
    g_autofree wchar_t *wide = win32_wide(path);
    HMODULE module = flags & DYNAMIC_LOADED     ? GetModuleHandleW(wide)
                     : files_name(path) == path ? LoadLibraryW(wide)
                                                : load_file(path);
    if (!module) {
        fail_with(error, "%s: %s", path, win32_error_text(GetLastError()));
        return NULL;
    }
    interpose((dynamic_library *)module);
    /* A wrapper has brought the library that it wraps. */
    if (GetModuleHandleA(SYSTEM_CLBLAST))
        interpose((dynamic_library *)GetModuleHandleA(SYSTEM_CLBLAST));
    return (dynamic_library *)module;
}

void *dynamic_symbol(dynamic_library *self, const char *name) {
    return G_GNUC_EXTENSION(void *) GetProcAddress((HMODULE)self, name);
}

void *dynamic_first_symbol(const char *name) {
    return dynamic_symbol((dynamic_library *)GetModuleHandleW(NULL), name);
}

/* Only OpenCL's functions are defined twice. */
void *dynamic_next_symbol(const char *name) {
    return dynamic_symbol((dynamic_library *)LoadLibraryA(SYSTEM_OPENCL), name);
}

char *dynamic_path(dynamic_library *self) {
    g_autofree char *path = win32_module_path((HMODULE)self);
    char *real = files_real_path(path);
    return real ? real : g_steal_pointer(&path);
}

void *dynamic_address(dynamic_library *self, size_t offset) {
    return (char *)self + offset;
}

char *dynamic_file_of(const void *address) {
    HMODULE module = NULL;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              address, &module)
               ? dynamic_path((dynamic_library *)module)
               : NULL;
}

GStrv dynamic_loaded_files(void) {
    HMODULE modules[MOST_MODULES];
    DWORD bytes = 0;
    EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &bytes);
    size_t count = MIN(bytes, sizeof modules) / sizeof *modules;
    GStrv paths = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        paths[i] = win32_module_path(modules[i]);
    return paths;
}

void dynamic_visit_data(const char *path, dynamic_visitor *visit, void *context) {
    dynamic_library *self = dynamic_open(path, DYNAMIC_LOADED, NULL);
    for (WORD i = 0; self && i < headers_of(self)->FileHeader.NumberOfSections; i++) {
        const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(headers_of(self)) + i;
        if (section->Characteristics & IMAGE_SCN_MEM_WRITE)
            visit(dynamic_address(self, section->VirtualAddress), section->Misc.VirtualSize,
                  context);
    }
}

bool dynamic_unprotect(void *slot) {
    MEMORY_BASIC_INFORMATION page;
    VirtualQuery(slot, &page, sizeof page);
    bool has_code =
        page.Protect & (PAGE_EXECUTE_READ | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY);
    return VirtualProtect(slot, sizeof slot, has_code ? PAGE_EXECUTE_READWRITE : PAGE_READWRITE,
                          &(DWORD){0});
}
