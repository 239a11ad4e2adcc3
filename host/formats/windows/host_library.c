#include "host_library.h"

#include "dll_search.h"
#include "files.h"
#include "names.h"
#include "system.h"
#include "win32.h"
#include "workspace.h"

static void look_in(GPtrArray *found, const char *folder, const char *name) {
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL,
                    *real = path && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? files_real_path(path)
                                : NULL;
    if (real && !g_ptr_array_find(found, g_intern_string(real), NULL))
        g_ptr_array_add(found, (char *)g_intern_string(real));
}

GPtrArray *dll_search(const char *name, const char *own_folder) {
    wchar_t system[MAX_PATH] = L"", windows[MAX_PATH] = L"";
    GetSystemDirectoryW(system, MAX_PATH);
    GetWindowsDirectoryW(windows, MAX_PATH);
    g_autofree char *system_folder = win32_narrow(system), *windows_folder = win32_narrow(windows);
    const char *first[] = {own_folder, system_folder, windows_folder, "."},
               *path = g_getenv("PATH");
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
        look_in(found, first[i], name);
    g_auto(GStrv) folders = names_split(path ? path : "", ";\"");
    for (char **folder = folders; *folder; folder++)
        look_in(found, *folder, name);
    return found;
}

/* A file for another processor is taken if there is no other, so that it can be named as the cause.
 */
const char *host_library_find(const char *name, G_GNUC_UNUSED const native_file *asker,
                              const char *asker_path) {
    if (files_name(name) != name)
        return g_file_test(name, G_FILE_TEST_IS_REGULAR) ? g_intern_string(name) : NULL;
    g_autofree char *beside =
        asker_path ? g_path_get_dirname(asker_path) : g_strdup(workspace_installed(""));
    g_autoptr(GPtrArray) found = dll_search(name, beside);
    for (guint i = 0; i < found->len; i++) {
        g_autoptr(native_file) file = native_read(found->pdata[i], NULL);
        if (!file || file->architecture == native_host_architecture())
            return found->pdata[i];
    }
    return found->len ? found->pdata[0] : NULL;
}

/* Windows maps these names to its own DLLs, or has those DLLs loaded in every process. */
bool host_library_is_built_in(const char *name) {
    static const char *const patterns[] = {
        "api-ms-*",     "ext-ms-*",     "kernel32.dll", "kernelbase.dll", "ntdll.dll",
        "advapi32.dll", "user32.dll",   "gdi32.dll",    "ole32.dll",      "shell32.dll",
        "msvcrt.dll",   "ucrtbase.dll", "cfgmgr32.dll", "combase.dll",    NULL};
    return names_any_glob(patterns, name);
}

/* MinGW names the DLL as Unix would. */
const char *host_library_neighbour(const char *name) {
    g_autofree char *other = g_strconcat("lib", files_name(name), NULL);
    return host_library_find(other, NULL, NULL);
}
