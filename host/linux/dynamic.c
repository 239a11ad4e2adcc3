#include "dynamic.h"

#include "files.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

dynamic_library *dynamic_open(const char *path, unsigned flags, GError **error) {
    void *handle = dlopen(path, (flags & DYNAMIC_LAZY ? RTLD_LAZY : RTLD_NOW) |
                                    (flags & DYNAMIC_GLOBAL ? RTLD_GLOBAL : 0) |
                                    (flags & DYNAMIC_LOADED ? RTLD_NOLOAD : 0));
    if (!handle) {
        const char *reason = dlerror();
        fail_with(error, "%s", reason ? reason : "it is not loaded");
    }
    return handle;
}

void *dynamic_symbol(dynamic_library *self, const char *name) {
    return dlsym(self, name);
}

void *dynamic_first_symbol(const char *name) {
    return dlsym(RTLD_DEFAULT, name);
}

void *dynamic_next_symbol(const char *name) {
    return dlsym(RTLD_NEXT, name);
}

static const struct link_map *map_of(dynamic_library *self) {
    struct link_map *map = NULL;
    dlinfo(self, RTLD_DI_LINKMAP, &map);
    return map;
}

char *dynamic_path(dynamic_library *self) {
    char *real = files_real_path(map_of(self)->l_name);
    return real ? real : g_strdup(map_of(self)->l_name);
}

void *dynamic_address(dynamic_library *self, size_t offset) {
    return GSIZE_TO_POINTER(map_of(self)->l_addr + offset);
}

char *dynamic_file_of(const void *address) {
    Dl_info found;
    return dladdr(address, &found) ? files_real_path(found.dli_fname) : NULL;
}

const char *dynamic_name_of(const void *address) {
    Dl_info found;
    return dladdr(address, &found) ? found.dli_sname : NULL;
}

static int add_name(struct dl_phdr_info *object, G_GNUC_UNUSED size_t size, void *names) {
    g_strv_builder_add(names, object->dlpi_name);
    return 0;
}

GStrv dynamic_loaded_files(void) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    dl_iterate_phdr(add_name, names);
    return g_strv_builder_end(names);
}

typedef struct {
    const char *path;
    dynamic_visitor *visit;
    void *context;
} data_search;

static int visit_segments(struct dl_phdr_info *object, G_GNUC_UNUSED size_t size, void *pointer) {
    const data_search *search = pointer;
    g_autofree char *path = files_real_path(object->dlpi_name);
    for (size_t i = 0; g_strcmp0(path, search->path) == 0 && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            search->visit(GSIZE_TO_POINTER(object->dlpi_addr + segment->p_vaddr), segment->p_memsz,
                          search->context);
    }
    return 0;
}

void dynamic_visit_data(const char *path, dynamic_visitor *visit, void *context) {
    dl_iterate_phdr(visit_segments,
                    &(data_search){.path = path, .visit = visit, .context = context});
}

bool dynamic_unprotect(void *slot) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return mprotect((char *)slot - (uintptr_t)slot % page, page, PROT_READ | PROT_WRITE) == 0;
}
