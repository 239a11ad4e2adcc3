#include "library.h"

#include "elf_file.h"
#include "function.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

static void *handle;
static char *loaded_path;

static bool exports_any_function(void) {
    for (size_t i = 0; i < function_count(); i++)
        if (library_symbol(function_at(i)->symbol))
            return true;
    return false;
}

bool library_load(const char *path, GError **error) {
    /* The loader maps a truncated file without complaint, and dies on touching it. */
    g_autoptr(elf_symbols) symbols = path ? elf_symbols_read(path, error) : NULL;
    if (path && !symbols)
        return false;
    /* Global, so that the JNI library binds to this file whatever its SONAME. */
    handle = dlopen(path ? path : "libclblast.so.1", RTLD_NOW | RTLD_GLOBAL);
    if (!handle)
        return fail(error, "cannot load CLBlast: %s", dlerror());
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    loaded_path = realpath(map->l_name, NULL);
    return exports_any_function() ||
           fail(error, "%s is not CLBlast: it exports none of the functions of clblast_c.h",
                loaded_path);
}

const char *library_path(void) {
    return loaded_path;
}

void *library_symbol(const char *name) {
    return dlsym(handle, name);
}

char *library_file_of(const void *address) {
    Dl_info place;
    return dladdr(address, &place) ? realpath(place.dli_fname, NULL) : NULL;
}

char *library_core_path(void) {
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    for (; map; map = map->l_next)
        if (strstr(map->l_name, "/libclblast.so"))
            return realpath(map->l_name, NULL);
    return g_strdup(loaded_path);
}
