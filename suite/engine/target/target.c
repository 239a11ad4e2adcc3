#include "target.h"

#include "allowance.h"
#include "files.h"
#include "folder.h"
#include "link_table.h"
#include "system.h"
#include "wording.h"
#include "workspace.h"

/* Each worker holds a context and a compiler, so more of them cost memory and gain little. */
enum { MOST_DEFAULT_JOBS = 8 };

static char *library_in(const char *folder, const char *const *names) {
    g_auto(GStrv) files = folder_list(folder, NULL);
    for (char **file = files; files && *file; file++)
        if (names_any_glob(names, files_name(*file)))
            return g_strdup(*file);
    return NULL;
}

static char *file_under(const char *folder, const char *const *names) {
    static const char *const parts[] = {".",   "lib",     "lib64",         "build",
                                        "bin", "Release", "build/Release", "numpy.libs"};
    char *found = NULL;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *part = g_build_filename(folder, parts[i], NULL);
        found = library_in(part, names);
    }
    g_autofree char *lib = g_build_filename(folder, "lib", NULL);
    g_auto(GStrv) entries = folder_list(lib, NULL);
    for (char **entry = entries; !found && entries && *entry; entry++)
        if (names_glob("*-linux-*", files_name(*entry)))
            found = library_in(*entry, names);
    return found;
}

/* A static one is taken if there is no other, so that it can be named as the cause. */
static char *library_under(const char *folder) {
    static const char *const shared[] = {SYSTEM_CLBLAST_FILE, SYSTEM_CLBLAST_FILE ".[0-9]*",
                                         "libclblast" SYSTEM_LIBRARY_SUFFIX, NULL},
                             *const archives[] = {"libclblast.a", "clblast.lib", NULL};
    char *found = file_under(folder, shared);
    return found ? found : file_under(folder, archives);
}

/* An install prefix often has several, and the wrong one would be tested without anyone noticing.
 */
static char *host_library_under(const char *folder, GError **error) {
    g_autofree char *all = NULL;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    FOR_EACH_LIBRARY (row) {
        g_auto(GStrv) globs = names_split(row->files, " ");
        g_autofree char *found = NULL;
        for (char **glob = globs; *glob && !found; glob++)
            found = file_under(folder, (const char *[]){*glob, NULL});
        const char *real = found ? interned(files_real_path(found)) : NULL;
        if (real)
            names_add_once(files, real);
    }
    if (files->len == 1)
        return g_strdup(files->pdata[0]);
    g_ptr_array_add(files, NULL);
    all = g_strjoinv("\n  ", (char **)files->pdata);
    return *all ? fail_null(error, "the folder %s holds several libraries; name one of them:\n  %s",
                            folder, all)
                : fail_null(
                      error,
                      "the folder %s holds no CLBlast, and no BLAS under a name that the suite "
                      "knows; name the file itself",
                      folder);
}

static bool has_name_of_clblast(GHashTable *names) {
    g_autoptr(GPtrArray) found = names_keys(names, "CLBlast");
    return found->len > 0;
}

bool target_names_host_library(const char *given, bool *on_host, GError **error) {
    *on_host = false;
    if (target_library_owner(given) < BINDING_COUNT)
        return true;
    if (g_file_test(given, G_FILE_TEST_IS_DIR)) {
        g_autofree char *clblast = library_under(given),
                        *other = clblast ? NULL : host_library_under(given, error);
        *on_host = other != NULL;
        return clblast || other;
    }
    g_autofree char *version = NULL,
                    *file = target_find_library(&(target_options){.clblast = (char *)given},
                                                &version, error);
    g_autoptr(link_table) symbols = file ? link_table_read(file, error) : NULL;
    *on_host =
        symbols && !has_name_of_clblast(symbols->exports) && !has_name_of_clblast(symbols->imports);
    return symbols != NULL;
}

GStrv target_binding_inputs(const target_options *options) {
    g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();
    FOR_EACH_BINDING (id) {
        for (size_t i = 0; i < MOST_BINDING_OPTIONS; i++) {
            g_auto(GStrv) paths = names_split(options->of_binding[id][i], G_SEARCHPATH_SEPARATOR_S);
            g_strv_builder_addv(inputs, (const char **)paths);
        }
    }
    return g_strv_builder_end(inputs);
}

binding_id target_library_owner(const char *clblast) {
    FOR_EACH_BINDING (id)
        if (clblast && g_strcmp0(binding_setups[id]->own_library.word, clblast) == 0)
            return id;
    return BINDING_COUNT;
}

char *target_find_library(const target_options *options, char **version, GError **error) {
    const char *given = options->clblast;
    binding_id owner = target_library_owner(given);
    if (owner < BINDING_COUNT)
        return binding_setups[owner]->own_library.unpack(options->of_binding[owner], version,
                                                         error);
    g_autofree char *file = !g_file_test(given, G_FILE_TEST_IS_DIR) ? g_strdup(given)
                            : options->on_host ? host_library_under(given, NULL)
                                               : library_under(given);
    if (!file)
        return fail_null(error,
                         "the folder %s holds no " SYSTEM_CLBLAST_FILE
                         ", neither itself nor in lib, lib64, bin or build",
                         given);
    char *real = files_real_path(file);
    if (!real && g_file_test(file, G_FILE_TEST_IS_SYMLINK))
        return fail_null(error, "%s is a link to a file that does not exist", file);
    return real ? real : fail_null(error, "cannot read %s: %s", file, g_strerror(errno));
}

/* The header's version macros have been wrong in releases, so only a file's name is believed. */
static char *version_matching(const char *pattern, const char *path) {
    char *version = pattern ? text_capture(path, pattern, "\\1") : NULL;
    return version ? g_strdelimit(version, "_", '.') : NULL;
}

char *target_version_in_name(const char *path) {
    char *version =
        version_matching("/libclblast[^/]*\\.so\\.(\\d{1,6}\\.\\d{1,6}\\.\\d{1,6})$", path);
    FOR_EACH_BINDING (id)
        if (!version)
            version = version_matching(binding_setups[id]->own_library.unpacked_path, path);
    return version;
}

bool target_read_defects(const target_options *options, const library_row *kind, GPtrArray *defects,
                         GError **error) {
    if (options->no_known_defects)
        return !options->defect_files ||
               fail(error, "--known-defects and --no-known-defects exclude each other");
    const char *shipped[] = {kind->defects, library_is_on_host(kind) ? HOST_BINDING_DEFECTS : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(shipped); i++)
        if (shipped[i] && !defects_read(defects, workspace_installed(shipped[i]), error))
            return false;
    for (char **file = options->defect_files; file && *file; file++)
        if (!defects_read(defects, *file, error))
            return false;
    FOR_EACH_IN (defect, each, defects)
        if (library_is_on_host(kind) && !each->library)
            each->library = kind;
    return true;
}

static bool read_ids(const target *self, const char *option, GStrv lists, char **ids,
                     GError **error) {
    if (!lists)
        return true;
    if (self->options->no_known_defects)
        return fail(error, "%s and --no-known-defects exclude each other", option);
    g_autofree char *joined = g_strjoinv(",", lists);
    g_auto(GStrv) given = names_split(joined, ", \t\r\n");
    for (char **id = given; *id; id++) {
        const defect *known = defects_find(self->defects, *id, error);
        g_prefix_error(error, "%s: ", option);
        if (!known)
            return false;
        comma_list_add(ids, known->id);
    }
    return *ids || fail(error, "%s is empty", option);
}

static bool read_defects(target *self, GError **error) {
    const target_options *options = self->options;
    self->listed = options->no_known_defects ? defects_new() : g_ptr_array_ref(self->defects);
    if (!target_read_defects(options, self->kind, self->defects, error) ||
        (options->no_known_defects &&
         !target_read_defects(&(target_options){0}, self->kind, self->listed, error)) ||
        !read_ids(self, "--defect", options->asked_defects, &self->asked, error) ||
        !read_ids(self, "--fail-on", options->fail_on, &self->fail_on, error))
        return false;
    comma_list_add(&self->fail_on, self->asked);
    return true;
}

void target_ask_about(target *self, const defect *known) {
    comma_list_add(&self->asked, known->id);
    comma_list_add(&self->fail_on, known->id);
}

bool target_fails_on(const target *self, const defect *known) {
    return comma_list_has(self->fail_on, known->id);
}

static bool find_files(target *self, GError **error) {
    if (self->options->clblast &&
        !(self->library = target_find_library(self->options, &self->version, error)))
        return false;
    return target_find_bindings(self, error);
}

static bool describe(target *self, GError **error) {
    const target_options *options = self->options;
    if (!target_open_bindings(self, error))
        return false;
    self->loaded = self->bindings[self->reference].loaded;
    if (options->on_host) {
        self->kind = library_row_named(channel_text(self->loaded, "kind"));
        self->version = g_strdup(channel_text(self->loaded, "release"));
        if (self->kind->spins && !options->jobs)
            self->jobs = MAX(self->jobs / 3, 1);
    }
    binding_id owner = target_library_owner(options->clblast);
    self->library_name = g_strdup(owner < BINDING_COUNT ? binding_setups[owner]->own_library.title
                                                        : channel_text(self->loaded, "library"));
    if (options->clblast_version)
        text_replace(&self->version, options->clblast_version);
    if (!self->version)
        self->version = target_version_in_name(channel_text(self->loaded, "core"));
    return true;
}

bool target_check_caches(const target *self, GError **error) {
    FOR_EACH_IN (const device, each, self->devices) {
        const char *problem = worker_process_cache_problem(device_driver(each));
        if (problem)
            return fail(error, "%s. That is this machine's fault, and says nothing about CLBlast",
                        problem);
    }
    return true;
}

/* Its list of defects is known only once the library is. */
static bool open_on_host(target *self, GError **error) {
    self->all_devices = device_list_of_host();
    self->devices = device_choose(self->all_devices, NULL, NULL);
    return find_files(self, error) && workspace_temporary(error) && describe(self, error) &&
           read_defects(self, error);
}

target *target_open(const target_options *options, double usual_timeout, bool *machine_at_fault,
                    GError **error) {
    g_autoptr(target) self =
        NEW(target, .options = options, .kind = LIBRARY_CLBLAST, .defects = defects_new(),

            .timeout = options->timeout > 0 ? options->timeout : usual_timeout,
            .jobs = options->jobs ? (unsigned)options->jobs
                                  : MIN(allowance_processors(), MOST_DEFAULT_JOBS));
    *machine_at_fault = false;
    if (options->on_host)
        return open_on_host(self, error) ? g_steal_pointer(&self) : NULL;
    if (!read_defects(self, error) || !find_files(self, error) || !workspace_temporary(error))
        return NULL;
    self->all_devices = device_list(MAX(self->timeout, 30), error);
    self->devices =
        self->all_devices ? device_choose(self->all_devices, NAMES(options->devices), error) : NULL;
    if (self->devices && device_driver(self->devices->pdata[0])->sleeps)
        self->waker = worker_process_start_idle();
    if (self->devices && target_check_caches(self, error) && describe(self, error))
        return g_steal_pointer(&self);
    *machine_at_fault = !self->all_devices || self->devices ||
                        (options->devices && names_find(NAMES(options->devices), "gpu") >= 0);
    return NULL;
}

void target_free(target *self) {
    free_all(self->library, self->library_name, self->version, self->fail_on, self->asked);
    g_clear_pointer(&self->waker, child_free);
    FOR_EACH_BINDING (id) {
        json_decref(self->bindings[id].setup);
        json_decref(self->bindings[id].loaded);
    }
    g_clear_pointer(&self->devices, g_ptr_array_unref);
    g_clear_pointer(&self->all_devices, g_ptr_array_unref);
    g_clear_pointer(&self->emulated, g_ptr_array_unref);
    g_clear_pointer(&self->database, device_database_free);
    g_clear_pointer(&self->built_in, device_database_free);
    g_ptr_array_unref(self->defects);
    g_clear_pointer(&self->listed, g_ptr_array_unref);
    g_free(self);
}
