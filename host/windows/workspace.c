#include "workspace.h"

#include "folder.h"
#include "win32.h"

#include <errno.h>

static char *temporary;

/* Windows looks for a program's DLLs beside it, so everything lies in one folder. */
const char *workspace_installed(const char *name) {
    g_autofree char *program = win32_module_path(NULL), *folder = g_path_get_dirname(program),
                    *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

/* A JVM takes its options in the system's code page, whichever that is. */
bool workspace_suits_java(const char *path) {
    return g_str_is_ascii(path) && !strchr(path, ';');
}

static char *short_name_of(const char *path) {
    g_autofree wchar_t *wide = win32_wide(path);
    wchar_t shortened[MAX_PATH] = L"";
    return GetShortPathNameW(wide, shortened, MAX_PATH) < MAX_PATH ? win32_narrow(shortened) : NULL;
}

/* A process that has just been ended may hold its files for a moment. */
static void clean_up(void) {
    for (int attempt = 0; attempt < 50 && !folder_remove(temporary); attempt++)
        Sleep(20);
}

const char *workspace_temporary(GError **error) {
    if (temporary)
        return temporary;
    const char *usual = g_get_tmp_dir();
    g_autofree char *shortened = short_name_of(usual);
    const char *parents[] = {usual, shortened, g_getenv("ProgramData"), usual};
    for (size_t i = 0; i < G_N_ELEMENTS(parents) && !temporary; i++) {
        if (!parents[i] || !*parents[i] ||
            (!workspace_suits_java(parents[i]) && i + 1 < G_N_ELEMENTS(parents)))
            continue;
        g_autofree char *path = g_build_filename(parents[i], "clblast-conform-XXXXXX", NULL);
        temporary = g_mkdtemp(path) ? g_steal_pointer(&path) : NULL;
    }
    if (temporary)
        atexit(clean_up);
    else
        fail_with(error, "cannot make a temporary folder in %s (TEMP chooses the place): %s", usual,
                  g_strerror(errno));
    return temporary;
}
