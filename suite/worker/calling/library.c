#include "library.h"

#include "dynamic.h"
#include "files.h"
#include "function.h"
#include "libraries.h"
#include "library_origin.h"
#include "link_table.h"

static dynamic_library *handle;
static char *loaded_path;

static bool exports_any_function(void) {
    FOR_EACH (const function, called, function_table())
        if (library_symbol(called->symbol))
            return true;
    return false;
}

/* The name by which a file came into this process may be a link to it. */
static const char *origin_of(const char *file) {
    g_auto(GStrv) files = dynamic_loaded_files();
    for (char **path = files; *path; path++)
        if (files_are_one(files_identify(*path), files_identify(file)))
            return text_or(library_origin(*path), "it is installed under a BLAS's name");
    return "it is not known how it was loaded";
}

/* CLBlast can be built with CBLAS's names, and would then be judged by itself if it came first. */
static bool check_reference(GError **error) {
    void *reference = dynamic_first_symbol("cblas_sgemm");
    g_autofree char *file = reference ? dynamic_file_of(reference) : NULL;
    dynamic_library *owner = file ? dynamic_open(file, DYNAMIC_LOADED | DYNAMIC_LAZY, NULL) : NULL;
    return !owner || !dynamic_symbol(owner, "CLBlastSgemm") ||
           fail(error, "the reference would be %s, which is a CLBlast, and not OpenBLAS: %s", file,
                origin_of(file));
}

static bool open_file(const char *path, const char *usual, const char *title, GError **error) {
    /* The loader maps a truncated file without complaint, and dies on touching it. */
    g_autoptr(link_table) symbols = path ? link_table_read(path, error) : NULL;
    if (path && !symbols)
        return false;
    /* Global, so that a binding's own library binds to this file whatever its SONAME. */
    handle = dynamic_open(path ? path : usual, DYNAMIC_GLOBAL, error);
    g_prefix_error(error, "cannot load %s: ", title);
    loaded_path = handle ? dynamic_path(handle) : NULL;
    return handle != NULL;
}

bool library_load_on_host(const char *path, GError **error) {
    return open_file(path, SYSTEM_BLAS, "the BLAS", error);
}

bool library_load(const char *path, GError **error) {
    if (!open_file(path, SYSTEM_CLBLAST, "CLBlast", error))
        return false;
    if (!exports_any_function())
        return fail(error,
                    "%s is not CLBlast: it exports none of the functions of clblast_c.h. --library "
                    "takes any BLAS",
                    loaded_path);
    return check_reference(error);
}

static struct {
    void (*set)(int64_t count);
    size_t usual, most, current;
} threads;

void library_set_up_threads(const json_t *how) {
    if (!how)
        return;
    *(void **)&threads.set = library_symbol(channel_text(how, "setter"));
    threads.most = channel_count(how, "most");
    const char *usual = g_getenv(channel_text(how, "variable"));
    threads.usual = MAX(g_ascii_strtoull(text_or(usual, ""), NULL, 10), 1);
}

void library_use_threads(size_t count) {
    if (!threads.set || count == threads.current)
        return;
    threads.set((int64_t)(count ? MIN(count, threads.most) : threads.usual));
    threads.current = count;
}

const char *library_path(void) {
    return loaded_path;
}

void *library_symbol(const char *name) {
    return dynamic_symbol(handle, name);
}

char *library_core_path(void) {
    g_auto(GStrv) files = dynamic_loaded_files();
    for (char **file = files; *file; file++)
        if (names_glob(SYSTEM_LIBRARY_PREFIX "clblast" SYSTEM_LIBRARY_SUFFIX "*",
                       files_name(*file)))
            return files_real_path(*file);
    return g_strdup(loaded_path);
}

const char *library_header_path(void) {
    return ONCE(exports_any_function() ? c_header_beside(interned(library_core_path())) : NULL);
}

const c_header *library_header(void) {
    return ONCE(library_header_path() ? c_header_read(library_header_path(), NULL) : NULL);
}

const char *library_status_text(int status) {
    const GPtrArray *names =
        library_header() ? g_hash_table_lookup(library_header()->enums, "CLBlastStatusCode") : NULL;
    int value = 0;
    for (guint i = 0; names && i < names->len; i++)
        if (c_header_constant(library_header(), names->pdata[i], &value) && value == status)
            return phrase("%d (%s)", status, (char *)names->pdata[i]);
    return phrase("%d", status);
}
