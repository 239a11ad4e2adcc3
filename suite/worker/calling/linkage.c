#include "linkage.h"

#include "library.h"

/* A wrapper asks for CLBlast by its SONAME. If the CLBlast under test has another, the loader would
   add the system's copy, unless something already answers to the name. */
bool linkage_prepare(const char *home, GError **error) {
    g_autofree char *placeholder =
        g_build_filename(home, "placeholder" SYSTEM_LIBRARY_SUFFIX, NULL);
    if (dynamic_open(SYSTEM_CLBLAST, DYNAMIC_LOADED, NULL) || dynamic_open(placeholder, 0, error))
        return true;
    g_prefix_error(error, "cannot load ");
    return false;
}

bool linkage_is_eager(const linkage *self) {
    FOR_EACH (const function, called, function_table()) {
        const char *name = called->symbol;
        if (g_hash_table_contains(self->symbols->imports, name) && !library_symbol(name))
            return false;
    }
    return true;
}

bool linkage_load(linkage *self, const char *path, GError **error) {
    self->symbols = link_table_read(path, error);
    if (!self->symbols)
        return false;
    self->loaded = dynamic_open(path, linkage_is_eager(self) ? 0 : DYNAMIC_LAZY, error);
    g_prefix_error(error, "cannot load %s: ", self->title);
    self->path = self->loaded ? dynamic_path(self->loaded) : NULL;
    return self->loaded != NULL;
}

static void *slot_of(const linkage *self, const char *name) {
    size_t offset = GPOINTER_TO_SIZE(g_hash_table_lookup(self->symbols->imports, name));
    return offset ? dynamic_address(self->loaded, offset) : NULL;
}

any_function *linkage_redirect(const linkage *self, const char *name, any_function *target) {
    any_function **slot = slot_of(self, name);
    if (!slot || !dynamic_unprotect(slot))
        return NULL;
    any_function *before = *slot;
    *slot = target;
    return before;
}

/* Where the wrapper's call of that function goes; NULL if it has none, or none bound yet. */
static void *bound_to(const linkage *self, const function *called) {
    void **slot = slot_of(self, called->symbol), *target = slot ? *slot : NULL;
    if (!target || target == library_symbol(called->symbol))
        return target;
    g_autofree char *file = dynamic_file_of(target);
    return g_strcmp0(file, self->path) == 0 ? NULL : target;
}

bool linkage_verify(const linkage *self, GError **error) {
    bool any = false;
    FOR_EACH (const function, called, function_table()) {
        void *target = bound_to(self, called);
        any |= target != NULL;
        if (target && target != library_symbol(called->symbol)) {
            g_autofree char *file = dynamic_file_of(target);
            return fail(error, "%s calls %s in %s, not in %s", self->title, called->symbol, file,
                        library_path());
        }
    }
    return any || fail(error, "%s imports nothing from CLBlast, so it cannot be made to call %s",
                       self->path, library_path());
}

char *linkage_files_of(void *const *addresses, size_t count) {
    GString *files = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *file = addresses[i] ? dynamic_file_of(addresses[i]) : NULL;
        if (file && g_hash_table_add(seen, g_strdup(file)))
            text_join(files, ", ", "%s", file);
    }
    return g_string_free(files, false);
}

char *linkage_called_files(const linkage *self) {
    g_autofree void **targets = g_new0(void *, function_count());
    for (size_t i = 0; i < function_count(); i++)
        targets[i] = bound_to(self, function_at(i));
    return linkage_files_of(targets, function_count());
}
