#include "jni_linkage.h"

#include "elf_file.h"
#include "library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static elf_symbols *symbols;
static struct link_map *loaded;

bool jni_linkage_is_eager(void) {
    for (size_t i = 0; i < function_count(); i++) {
        const char *name = function_at(i)->symbol;
        if (g_hash_table_contains(symbols->imports, name) && !library_symbol(name))
            return false;
    }
    return true;
}

bool jni_linkage_load(const jni_setup *setup, GError **error) {
    symbols = elf_symbols_read(setup->jni_library, error);
    if (!symbols)
        return false;
    /* The JNI library asks for this SONAME. If the CLBlast under test has another, the loader would
       add the system's copy, unless something already answers to the name. */
    g_autofree char *placeholder = g_build_filename(setup->home, "placeholder.so", NULL);
    if (!dlopen("libclblast.so.1", RTLD_NOW | RTLD_NOLOAD) && !dlopen(placeholder, RTLD_NOW))
        return fail(error, "cannot load %s", dlerror());
    void *handle = dlopen(setup->jni_library, jni_linkage_is_eager() ? RTLD_NOW : RTLD_LAZY);
    if (!handle)
        return fail(error, "cannot load JOCLBlast's JNI library: %s", dlerror());
    dlinfo(handle, RTLD_DI_LINKMAP, &loaded);
    return true;
}

static void *slot_of(const function *called) {
    size_t offset = GPOINTER_TO_SIZE(g_hash_table_lookup(symbols->imports, called->symbol));
    return offset ? GSIZE_TO_POINTER(loaded->l_addr + offset) : NULL;
}

any_function *jni_linkage_redirect(const function *called, any_function *target) {
    any_function **slot = slot_of(called);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    /* The loader may have made the slots read-only. */
    if (!slot || mprotect((char *)slot - (uintptr_t)slot % page, page, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    any_function *before = *slot;
    *slot = target;
    return before;
}

/* Where the JNI library's call of that function goes; NULL if it has none, or none bound yet. */
static void *bound_to(const function *called) {
    void **slot = slot_of(called), *target = slot ? *slot : NULL;
    if (!target || target == library_symbol(called->symbol))
        return target;
    Dl_info place;
    return dladdr(target, &place) && strcmp(place.dli_fname, loaded->l_name) == 0 ? NULL : target;
}

static int find_other_copy(struct dl_phdr_info *object, G_GNUC_UNUSED size_t size, void *found) {
    *(const char **)found = object->dlpi_name;
    return strstr(object->dlpi_name, "/libJOCLBlast") &&
           strcmp(object->dlpi_name, loaded->l_name) != 0;
}

bool jni_linkage_verify(GError **error) {
    const char *other = NULL;
    if (dl_iterate_phdr(find_other_copy, &other))
        return fail(error,
                    "JOCLBlast's classes loaded %s, not %s: classes and natives do not match",
                    other, loaded->l_name);
    bool any = false;
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        void *target = bound_to(called);
        any |= target != NULL;
        if (target && target != library_symbol(called->symbol)) {
            g_autofree char *file = library_file_of(target);
            return fail(error, "JOCLBlast's JNI library calls %s in %s, not in %s", called->symbol,
                        file, library_path());
        }
    }
    return any || fail(error, "%s imports nothing from CLBlast, so it cannot be made to call %s",
                       loaded->l_name, library_path());
}

char *jni_linkage_called_files(void) {
    GString *files = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < function_count(); i++) {
        void *target = bound_to(function_at(i));
        g_autofree char *file = target ? library_file_of(target) : NULL;
        if (file && g_hash_table_add(seen, g_strdup(file)))
            g_string_append_printf(files, "%s%s", files->len ? ", " : "", file);
    }
    return g_string_free(files, false);
}
