#include "other_loaders.h"

#include "files.h"
#include "folder.h"
#include "host_library.h"
#include "system.h"

#define IN_WHEEL(folder) "lib/python*/site-packages/" folder "/libOpenCL*"

/* Each variable names the folder of an environment. */
static const struct {
    const char *variable, *pattern, *users;
} places[] = {
    {"CONDA_PREFIX", "lib/libOpenCL.so.1", "the programs of this conda environment"},
    {"CONDA_PREFIX", "Library/bin/OpenCL.dll", "the programs of this conda environment"},
    {"VIRTUAL_ENV", IN_WHEEL("pyopencl/.libs"),
     "the programs that use this environment's pyopencl"},
    {"VIRTUAL_ENV", IN_WHEEL("pyopencl.libs"), "the programs that use this environment's pyopencl"},
};

/* The first path that matches, part by part; interned. */
static const char *first_match(const char *root, const char *pattern) {
    g_auto(GStrv) parts = names_split(pattern, "/");
    for (char **part = parts; root && *part; part++) {
        g_auto(GStrv) inside = folder_list(root, NULL);
        root = NULL;
        for (char **path = inside; path && *path && !root; path++)
            root = names_glob(*part, files_name(*path)) ? g_intern_string(*path) : NULL;
    }
    return root;
}

static void add(GArray *found, const char *own, const char *path, const char *users) {
    if (!path || !own || files_are_one(files_identify(path), files_identify(own)))
        return;
    FOR_EACH (const other_loader, each, found)
        if (files_are_one(files_identify(path), files_identify(each->path)))
            return;
    g_array_append_vals(found, &(other_loader){.path = path, .users = users}, 1);
}

GArray *other_loaders_find(const char *own, const char *clblast) {
    GArray *found = g_array_new(false, false, sizeof(other_loader));
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        add(found, own, first_match(g_getenv(places[i].variable), places[i].pattern),
            places[i].users);
    g_autoptr(native_file) library = clblast ? native_read(clblast, NULL) : NULL;
    if (library && library->run_paths->len)
        add(found, own, host_library_find(SYSTEM_OPENCL, library, clblast),
            "the programs that get OpenCL through this CLBlast");
    return found;
}
