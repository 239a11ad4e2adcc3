#include "host_library.h"

#include "folder.h"
#include "workspace.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

static void add_folder(GPtrArray *files, const char *folder) {
    g_auto(GStrv) paths = folder_list(folder, NULL);
    for (char **path = paths; paths && *path; path++)
        if (strstr(strrchr(*path, '/'), ".so"))
            g_ptr_array_add(files, (char *)g_intern_string(*path));
}

#define library_path() names_split(g_getenv("LD_LIBRARY_PATH"), ":;")

static GPtrArray *list_library_path(void) {
    GPtrArray *files = g_ptr_array_new();
    g_auto(GStrv) folders = library_path();
    for (char **folder = folders; *folder; folder++)
        add_folder(files, *folder);
    return files;
}

static void add_cache(GPtrArray *files) {
    g_autofree char *printed = NULL;
    if (!g_spawn_sync(NULL, (char *[]){"/sbin/ldconfig", "-p", NULL}, NULL,
                      G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &printed, NULL, NULL, NULL))
        return;
    g_auto(GStrv) lines = names_split(printed, "\n");
    for (char **line = lines; *line; line++)
        if (strstr(*line, " => /"))
            g_ptr_array_add(files, (char *)g_intern_string(strstr(*line, " => /") + 4));
}

/* The portable tarball's program has a run path to libraries that no other program gets. */
static bool is_carried(const char *folder) {
    g_autofree char *plain = g_canonicalize_filename(folder, NULL);
    return g_str_equal(plain, workspace_installed("carried/program"));
}

static GPtrArray *list_system(void) {
    GPtrArray *files = g_ptr_array_new();
    add_cache(files);
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo size;
    if (dlinfo(program, RTLD_DI_SERINFOSIZE, &size) != 0)
        return files;
    g_autofree Dl_serinfo *search = g_malloc(MAX(size.dls_size, sizeof size));
    *search = size;
    const Dl_serpath *folders = search->dls_serpath;
    for (unsigned i = 0; i < size.dls_cnt && dlinfo(program, RTLD_DI_SERINFO, search) == 0; i++)
        if (!is_carried(folders[i].dls_name))
            add_folder(files, folders[i].dls_name);
    return files;
}

static const GPtrArray *in_system(void) {
    return ONCE(list_system());
}

/* The loader stops at a damaged file, so that counts as found. */
static bool is_candidate(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(native_file) file = native_read(path, NULL);
    return !file || file->architecture == native_host_architecture();
}

static const char *among(const GPtrArray *files, const char *name) {
    FOR_EACH_IN (const char, path, files)
        if (g_str_equal(strrchr(path, '/') + 1, name) && is_candidate(path))
            return path;
    return NULL;
}

/* It reads the variable each time, since the program may add to it. */
static const char *by_library_path(const char *name) {
    g_auto(GStrv) folders = library_path();
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *file = g_build_filename(*folder, name, NULL);
        if (is_candidate(file))
            return g_intern_string(file);
    }
    return NULL;
}

static const char *in_run_paths(const char *name, const native_file *asker, const char *path) {
    g_autofree char *origin = g_path_get_dirname(path);
    for (guint i = 0; i < asker->run_paths->len; i++) {
        g_autoptr(GString) file = g_string_new(asker->run_paths->pdata[i]);
        g_string_replace(file, "${ORIGIN}", "$ORIGIN", 0);
        g_string_replace(file, "$ORIGIN", origin, 0);
        g_string_append_printf(file, "/%s", name);
        if (is_candidate(file->str))
            return g_intern_string(file->str);
    }
    return NULL;
}

const char *host_library_find(const char *name, const native_file *asker, const char *asker_path) {
    if (strchr(name, '/'))
        return g_file_test(name, G_FILE_TEST_IS_REGULAR) ? g_intern_string(name) : NULL;
    const char *own = asker ? in_run_paths(name, asker, asker_path) : NULL;
    const char *found = own && asker->run_paths_come_first ? own : by_library_path(name);
    return found ? found : own ? own : among(in_system(), name);
}

bool host_library_is_built_in(G_GNUC_UNUSED const char *name) {
    return false;
}

static size_t common_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

const char *host_library_neighbour(const char *name) {
    g_autofree char *base = g_path_get_basename(name);
    const char *suffix = strstr(base, ".so"), *best = NULL;
    if (!suffix)
        return NULL;
    size_t most = (size_t)(suffix - base) + strlen(".so") - 1;
    const GPtrArray *lists[] = {ONCE(list_library_path()), in_system()};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        FOR_EACH_IN (const char, path, lists[i]) {
            size_t shared = common_length(strrchr(path, '/') + 1, base);
            if (shared > most && is_candidate(path)) {
                most = shared;
                best = path;
            }
        }
    }
    return best;
}
