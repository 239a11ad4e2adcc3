/* The native libraries: CLBlast with its header, CLBlast beside the drivers, and OpenBLAS. */
#include "stages.h"

#include "advice.h"
#include "c_header.h"
#include "file_kinds.h"
#include "files.h"
#include "function.h"
#include "host_library.h"
#include "library_origin.h"
#include "links.h"
#include "system.h"

static const char *parent_of(const char *path) {
    return interned(g_path_get_dirname(path));
}

static void check_prefix(examination *self, const char *prefix) {
    const char *given = self->options->clblast;
    g_autofree char *real = given ? files_real_path(given) : NULL;
    if (!real || !g_file_test(real, G_FILE_TEST_IS_DIR) ||
        !g_str_has_prefix(real, phrase("%s/lib", prefix)))
        return;
    stage_notice(self->stage, "prefix-is-lib-folder",
                 phrase("%s has no include/clblast_c.h; the header is %s", given, self->header),
                 "This is the lib folder of an installation, not its prefix. A build that is given "
                 "it finds no clblast_c.h.",
                 phrase("Give %s as the prefix.", phrase_quoted(prefix)));
}

static void check_header(examination *self) {
    g_autofree char *path = c_header_beside(self->library);
    if (!path) {
        stage_fact(self->stage, "it has no clblast_c.h beside it, which only a build needs");
        return;
    }
    self->header = g_intern_string(path);
    stage_fact(self->stage, "header %s", self->header);
    check_prefix(self, parent_of(parent_of(path)));
    g_autoptr(c_header) header = c_header_read(self->header, NULL);
    g_autoptr(GPtrArray) declared = header ? names_keys(header->functions, "") : NULL;
    g_auto(probe_result) opened = probe_open(self->library, declared, self->timeout);
    g_autoptr(GPtrArray) missing = probe_missing(&opened);
    if (missing->len)
        stage_notice(self->stage, "header-newer",
                     phrase("%s declares %s, which %s lacks", self->header, phrase_list(missing),
                            self->library),
                     "The header and the library come from different releases of CLBlast.",
                     "Install CLBlast again into that prefix, so that both are replaced.");
}

static const char *find_system_library(examination *self) {
    const char *found = host_library_find(SYSTEM_CLBLAST, NULL, NULL);
    if (found) {
        if (library_origin(found))
            stage_fact(self->stage, "%s", library_origin(found));
        return found;
    }
    const char *folder = links_unsearched_folder(SYSTEM_CLBLAST, NULL),
               *other = host_library_neighbour(SYSTEM_CLBLAST),
               *of_archive = links_unsearched_folder("libclblast.a", NULL);
    if (!folder && !other && of_archive)
        return phrase("%s/libclblast.a", of_archive);
    stage_notice(self->stage, "clblast-missing", "the loader finds no " SYSTEM_CLBLAST,
                 folder ? phrase("It lies in %s, where the loader does not look.", folder)
                        : "CLBlast is not installed, or lies outside the loader's search path.",
                 folder  ? links_search_folder(folder)
                 : other ? phrase("Name this one: --clblast %s", phrase_quoted(other))
                         : GET_CLBLAST);
    return NULL;
}

static const char *find_library(examination *self) {
    if (!self->options->clblast)
        return find_system_library(self);
    g_autoptr(GError) error = NULL;
    g_autofree char *version = NULL, *path = target_find_library(self->options, &version, &error);
    if (!path)
        stage_notice(
            self->stage, "clblast-missing", error->message, "--clblast does not lead to a library.",
            "Name " SYSTEM_CLBLAST_FILE " itself, the folder of its build, or its install prefix.");
    return g_intern_string(path);
}

static bool report_no_c_api(examination *self, const char *path, const native_file *file) {
    const char *seen = phrase("%s exports no function of clblast_c.h", path);
    g_autoptr(GPtrArray) of_cxx = file ? names_keys(file->exports, "_ZN7clblast") : NULL;
    if (of_cxx && of_cxx->len)
        return stage_fault(self->stage, "not-clblast", seen,
                           "It has only CLBlast's C++ API, as a build with -DCUDA=ON does. These "
                           "tests and the bindings need the C API, which is for OpenCL.",
                           "Build CLBlast with -DOPENCL=ON -DCUDA=OFF.");
    return stage_fault(self->stage, "not-clblast", seen,
                       "It is another library, or CLBlast built with its symbols hidden.",
                       "Name " SYSTEM_CLBLAST_FILE " with --clblast.");
}

bool stage_clblast(examination *self) {
    const char *path = find_library(self);
    if (!path || file_kinds_report(self, path) || !links_check_file(self->stage, path))
        return false;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    FOR_EACH (const function, called, function_table())
        g_ptr_array_add(symbols, (char *)called->symbol);
    g_auto(probe_result) opened = probe_open(path, symbols, self->timeout);
    if (!opened.answer)
        return stage_fault(self->stage, "clblast-does-not-load",
                           phrase("while loading %s: %s", path, opened.problem),
                           "The library does not fit the libraries that it meets on this machine.",
                           "Build or install CLBlast again on this machine.");
    g_autoptr(GPtrArray) missing = probe_missing(&opened);
    g_autoptr(native_file) file = native_read(path, NULL);
    if (missing->len == symbols->len)
        return report_no_c_api(self, path, file);
    self->library = phrase("%s", channel_text(opened.answer, "path"));
    binding_id owner = target_library_owner(self->options->clblast);
    stage_fact(self->stage, "%s (%s, SONAME %s), %u of %u functions",
               owner < BINDING_COUNT ? binding_setups[owner]->own_library.title : self->library,
               native_host_architecture(), file && file->name ? file->name : "none",
               symbols->len - missing->len, symbols->len);
    const char *loader = links_unversioned_loader(path);
    if (loader)
        stage_caveat(self->stage, phrase("No program can be linked with this CLBlast and %s, which "
                                         "lacks OpenCL's symbol versions.",
                                         loader));
    if (owner == BINDING_COUNT)
        check_header(self);
    return true;
}

bool stage_has_api(examination *self, binding_id api, const char *symbol, const char *header) {
    g_autoptr(native_file) file = native_read(self->library, NULL);
    if (file && symbol && g_hash_table_contains(file->exports, symbol))
        return true;
    const char *installed = self->header ? phrase("%s/%s", parent_of(self->header), header) : NULL;
    /* A source tree has every header, and a library that wraps CLBlast need not pass an API on. */
    if (!installed || !g_file_test(installed, G_FILE_TEST_EXISTS) || !self->in_prefix || !file ||
        native_stem(text_or(file->name, "")) != native_stem(SYSTEM_CLBLAST)) {
        stage_fact(self->stage, "this CLBlast was built without it");
        return false;
    }
    return stage_fault(
        self->stage, "header-without-api",
        phrase("%s is installed, but %s does not export %s", installed, self->library,
               bindings[api]->title),
        "The header is of another build, or this one hides those symbols. A program that uses the "
        "header does not link.",
        "Build CLBlast with that API (for Netlib's: -DNETLIB=ON), or remove the header.");
}

/* The folder with the driver's own copy of a library that CLBlast has taken from elsewhere. */
static const char *folder_of_own_copy(const driver *which, const char *problem) {
    const char *path = host_library_find(which->library, NULL, NULL);
    g_autofree char *name = text_capture(problem, "^\\S*/([^/\\s]+): version ", "\\1");
    if (!path || !name)
        return NULL;
    g_autoptr(native_file) file = native_read(path, NULL);
    const char *own = file ? host_library_find(name, file, path) : NULL;
    return interned(own ? files_real_path(parent_of(own)) : NULL);
}

static void report_dropped(examination *self, const char *platform) {
    const char *reason = "", *folder = NULL;
    for (guint i = 0; !*reason && i < self->drivers->len; i++) {
        const driver *each = &g_array_index(self->drivers, driver, i);
        if (g_strcmp0(channel_text(json_array_get(each->platforms, 0), "name"), platform) != 0)
            continue;
        g_auto(probe_result) alone = probe_list(self->library, each->library, self->timeout);
        reason = alone.problem ? phrase(":\n%s", alone.problem) : "";
        folder = alone.problem ? folder_of_own_copy(each, alone.problem) : NULL;
    }
    stage_notice(
        self->stage, "driver-dropped-beside-clblast",
        phrase("the platform \"%s\" is listed, but not once CLBlast is loaded%s", platform, reason),
        "CLBlast has already loaded another copy of a library that the driver needs. So "
        "the driver fails to load, and the ICD loader drops it in silence.",
        folder ? phrase(SEARCH_FOLDER, phrase_quoted(folder))
               : "Put the folders of the driver's own libraries first in " SYSTEM_LIBRARY_PATH ".");
}

static bool brings_poorer_loader(const examination *self) {
    g_autoptr(native_file) file = native_read(self->library, NULL);
    const char *loader = file ? host_library_find(SYSTEM_OPENCL, file, self->library) : NULL;
    return self->options->clblast && loader && stage_loader_problem(self, loader);
}

bool stage_together(examination *self) {
    g_auto(probe_result) listed = probe_list(self->library, NULL, self->timeout);
    if (!listed.answer)
        return drivers_report_death(
            self->stage, &listed, "listing the platforms with CLBlast loaded",
            "Put the folders of the driver's own libraries first in " SYSTEM_LIBRARY_PATH ".");
    const json_t *absent =
        platform_absent_from(self->platforms, json_object_get(listed.answer, "platforms"));
    self->platform_lost = absent != NULL;
    /* The workers load the system's loader first, so they are not concerned. */
    if (absent && brings_poorer_loader(self)) {
        self->stage->not_run = "it needs the stage \"Other loaders\"";
        return true;
    }
    if (absent)
        report_dropped(self, channel_text(absent, "name"));
    else
        stage_fact(self->stage, "every platform is still there once CLBlast is loaded");
    return !absent;
}

/* With its Netlib API, CLBlast can be put in the place of a BLAS. */
static bool check_reference(examination *self, const char *path) {
    g_autoptr(native_file) file = path ? native_read(path, NULL) : NULL;
    return !file || !g_hash_table_contains(file->exports, "cblas_sgemm") ||
           !g_hash_table_contains(file->exports, function_find("sgemm")->symbol) ||
           stage_fault(self->stage, "reference-is-clblast",
                       phrase("a CLBlast takes the place of OpenBLAS: %s",
                              text_or(library_origin(path), path)),
                       "The tests take their reference results from OpenBLAS, and CLBlast must not "
                       "be judged by itself. Your own programs may be meant to get it.",
                       "Start clblast-conform without that setting or link, and name the library "
                       "with --clblast.");
}

bool stage_openblas(examination *self) {
    g_auto(GStrv) preloaded = library_origin_preloaded();
    for (char **name = preloaded; *name; name++)
        if (!check_reference(self, host_library_find(*name, NULL, NULL)))
            return false;
    return check_reference(self, host_library_find(SYSTEM_OPENBLAS, NULL, NULL)) &&
           stage_opens(self, SYSTEM_OPENBLAS,
                       (fault){"openblas-missing",
                               .cause = "The tests take their reference results from OpenBLAS.",
                               GET_OPENBLAS});
}
