#include "target.h"

#include "folder.h"
#include "names.h"
#include "wording.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>

/* Each worker holds a context and a compiler, so more of them cost memory and gain little. */
enum { MOST_DEFAULT_JOBS = 8 };

static char *library_in(const char *folder) {
    g_auto(GStrv) files = folder_list(folder, NULL);
    for (char **file = files; files && *file; file++)
        if (names_glob("*/libclblast.so", *file) || names_glob("*/libclblast.so.[0-9]*", *file))
            return g_strdup(*file);
    return NULL;
}

static char *library_under(const char *folder) {
    static const char *const places[] = {".", "lib", "lib64", "build"};
    char *found = NULL;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_build_filename(folder, places[i], NULL);
        found = library_in(place);
    }
    g_autofree char *lib = g_build_filename(folder, "lib", NULL);
    g_auto(GStrv) entries = folder_list(lib, NULL);
    for (char **entry = entries; !found && entries && *entry; entry++)
        if (names_glob("*-linux-*", strrchr(*entry, '/')))
            found = library_in(*entry);
    return found;
}

char *target_find_library(const target_options *options, char **version, GError **error) {
    const char *given = options->clblast;
    if (g_str_equal(given, "bundled"))
        return java_unpack_bundled(options->classpath, version, error);
    g_autofree char *file =
        g_file_test(given, G_FILE_TEST_IS_DIR) ? library_under(given) : g_strdup(given);
    char *real = file ? realpath(file, NULL) : NULL;
    if (!file)
        fail_with(error,
                  "the folder %s holds no libclblast.so, neither itself nor in lib, lib64 or build",
                  given);
    else if (!real)
        fail_with(error, "cannot read %s: %s", file, g_strerror(errno));
    return real;
}

/* The header's version macros have been wrong in releases, so only a file's name is believed. */
static char *version_in_name(const char *path) {
    g_autoptr(GRegex) regex = g_regex_new(
        "/libclblast[^/]*\\.so\\.(\\d{1,6}\\.\\d{1,6}\\.\\d{1,6})$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, path, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

bool target_read_defects(const target_options *options, GPtrArray *defects, GError **error) {
    if (options->no_known_defects)
        return !options->defect_files ||
               fail(error, "--known-defects and --no-known-defects exclude each other");
    if (!defects_read(defects, workspace_installed("known-defects.yaml"), error))
        return false;
    for (char **file = options->defect_files; file && *file; file++)
        if (!defects_read(defects, *file, error))
            return false;
    return true;
}

static bool read_fail_on(target *self, GError **error) {
    if (!self->options->fail_on)
        return true;
    if (self->options->no_known_defects)
        return fail(error, "--fail-on and --no-known-defects exclude each other");
    g_autofree char *joined = g_strjoinv(",", self->options->fail_on);
    g_auto(GStrv) given = names_split(joined, ", \t\r\n");
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (char **id = given; *id; id++) {
        const defect *known = defects_find(self->defects, *id, error);
        g_prefix_error(error, "--fail-on: ");
        if (!known)
            return false;
        g_ptr_array_add(ids, known->id);
    }
    self->fail_on = comma_list(ids);
    return self->fail_on || fail(error, "--fail-on is empty");
}

bool target_fails_on(const target *self, const defect *known) {
    return comma_list_has(self->fail_on, known->id);
}

static bool find_files(target *self, GError **error) {
    const target_options *options = self->options;
    if (options->clblast) {
        self->library = target_find_library(options, &self->version, error);
        if (!self->library)
            return false;
    }
    if (options->bindings && !(options->bindings & 1U << BINDING_JNI))
        return true;
    if (!java_find(&self->java, options->classpath, options->java_home, error))
        return false;
    return !self->java.missing || !options->bindings ||
           fail(error, "--binding jni cannot run: %s", self->java.missing);
}

static bool describe(target *self, GError **error) {
    const target_options *options = self->options;
    worker_settings settings = {self->library, &self->java, self->devices->pdata[0],
                                .fast_compile = true};
    /* If this call goes wrong, the tests of CAXPY will say how. */
    g_autoptr(json_t) probe = json_pack("{ss ss}", "do", "convention", "binding", "direct");
    g_autoptr(json_t) found = worker_process_ask_once(&settings, probe, self->timeout, NULL);
    settings.convention = self->convention = channel_count(found, "convention");
    g_autoptr(json_t) request = json_pack("{ss ss}", "do", "describe", "binding",
                                          self->java.jni_library ? "jni" : "direct");
    self->loaded = worker_process_ask_once(&settings, request, MAX(self->timeout, 30), error);
    if (!self->loaded)
        return false;
    const char *loaded = channel_text(self->loaded, "library");
    bool bundled = g_strcmp0(options->clblast, "bundled") == 0;
    self->library_name = g_strdup(bundled ? "the copy bundled in the JOCLBlast jar" : loaded);
    if (options->clblast_version) {
        g_free(self->version);
        self->version = g_strdup(options->clblast_version);
    }
    if (!self->version)
        self->version = version_in_name(channel_text(self->loaded, "core"));
    return true;
}

target *target_open(const target_options *options, double usual_timeout, bool *machine_at_fault,
                    GError **error) {
    g_autoptr(target) self = g_new(target, 1);
    *self = (target){options, .defects = defects_new(),
                     .timeout = options->timeout > 0 ? options->timeout : usual_timeout,
                     .jobs = options->jobs ? (unsigned)options->jobs
                                           : MIN(g_get_num_processors(), MOST_DEFAULT_JOBS)};
    *machine_at_fault = false;
    if (!target_read_defects(options, self->defects, error) || !read_fail_on(self, error) ||
        !find_files(self, error) || !workspace_temporary(error))
        return NULL;
    self->all_devices = device_list(MAX(self->timeout, 30), error);
    self->devices =
        self->all_devices ? device_choose(self->all_devices, NAMES(options->devices), error) : NULL;
    if (self->devices && describe(self, error))
        return g_steal_pointer(&self);
    *machine_at_fault = !self->all_devices || self->devices ||
                        (options->devices && names_find(NAMES(options->devices), "gpu") >= 0);
    return NULL;
}

void target_free(target *self) {
    g_free(self->library);
    g_free(self->library_name);
    g_free(self->version);
    g_free(self->fail_on);
    java_clear(&self->java);
    json_decref(self->loaded);
    g_clear_pointer(&self->devices, g_ptr_array_unref);
    g_clear_pointer(&self->all_devices, g_ptr_array_unref);
    g_ptr_array_unref(self->defects);
    g_free(self);
}

/* A report holds only UTF-8, so the shell must make other bytes. */
static char *quote(const char *word) {
    if (g_utf8_validate(word, -1, NULL))
        return g_shell_quote(word);
    GString *text = g_string_new("\"$(printf '");
    for (const char *at = word; *at; at++)
        if (g_ascii_isalnum(*at) || strchr("/._", *at))
            g_string_append_c(text, *at);
        else
            g_string_append_printf(text, "\\%03o", (guchar)*at);
    return g_string_free(g_string_append(text, "')\""), false);
}

void target_append_word(GString *command, const char *word) {
    bool plain = g_regex_match_simple("^[A-Za-z0-9_./:+,@-]+\\z", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = plain ? g_strdup(word) : quote(word);
    g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
}

static void append_option(GString *command, const char *option, const char *value) {
    if (!value)
        return;
    target_append_word(command, option);
    target_append_word(command, value);
}

static void append_seconds(GString *command, const char *option, double seconds) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (seconds > 0)
        append_option(command, option, g_ascii_formatd(digits, sizeof digits, "%g", seconds));
}

char *target_replay_command(const target *self, const worker_settings *where, binding_id binding,
                            const char *what) {
    const target_options *options = self->options;
    GString *command = g_string_new(NULL);
    target_append_word(command, program_invocation_name);
    append_option(command, "replay", what);
    append_option(command, "--binding", binding_words[binding]);
    append_option(command, "--device", where->device->id);
    append_option(command, "--clblast",
                  g_strcmp0(options->clblast, "bundled") == 0 ? options->clblast : self->library);
    append_option(command, "--clblast-version", options->clblast_version);
    append_option(command, "--classpath",
                  options->classpath && self->java.classpath ? self->java.classpath
                                                             : options->classpath);
    append_option(command, "--java-home", options->java_home ? self->java.home : NULL);
    for (char **file = options->defect_files; file && *file; file++)
        append_option(command, "--known-defects", *file);
    append_option(command, "--fail-on", self->fail_on);
    append_seconds(command, "--timeout", options->timeout);
    append_seconds(command, "--compile-timeout", options->compile_timeout);
    if (where->fast_compile)
        target_append_word(command, "--fast-compile");
    if (options->no_known_defects)
        target_append_word(command, "--no-known-defects");
    return g_string_free(command, false);
}
