#include "outputs.h"

#include "files.h"
#include "html.h"
#include "junit.h"
#include "names.h"
#include "text_file.h"

#include <glib/gstdio.h>
#include <stdio.h>

typedef struct {
    const report *results;
    const comparison *changes; /* or NULL */
} content;

typedef bool writer(const content *, const char *path, GError **);

static bool write_junit(const content *what, const char *path, GError **error) {
    return junit_write(what->results, path, error);
}

static void locate(const char *subject, const char **family, const char **letter) {
    const function *found = function_find(subject);
    if (found && found->precision) {
        *family = found->family;
        *letter = found->precision->letter;
    }
}

static bool write_html(const content *what, const char *path, GError **error) {
    g_autoptr(comparison) alone = what->changes ? NULL : comparison_new(NULL, what->results);
    return html_write(alone ? alone : what->changes, locate, path, error);
}

/* Also for a file that does not exist yet. */
static char *resolved(const char *path) {
    g_autofree char *destination = text_file_destination(path),
                    *folder = g_path_get_dirname(destination), *real = files_real_path(folder),
                    *name = g_path_get_basename(destination);
    return real ? g_build_filename(real, name, NULL) : g_canonicalize_filename(destination, NULL);
}

/* A terminal or /dev/null can take any number of outputs. */
static bool same_file(const char *one, const char *other) {
    if (!one || !other)
        return false;
    file_identity left = files_identify(one), right = files_identify(other);
    if (left.exists && right.exists)
        return files_are_one(left, right) && !left.is_character_device;
    g_autofree char *first = resolved(one), *second = resolved(other);
    return g_str_equal(first, second);
}

bool outputs_among(const char *path, const char *const *files) {
    for (; files && *files; files++)
        if (same_file(path, *files))
            return true;
    return false;
}

bool outputs_check(const options *given, const char *const *inputs, GError **error) {
    if (same_file(given->junit, given->html))
        return fail(error, "--junit and --html both name %s", given->html);
    const char *input = outputs_among(given->junit, inputs)  ? given->junit
                        : outputs_among(given->html, inputs) ? given->html
                                                             : NULL;
    return !input ||
           fail(error, "%s is an input, and would be overwritten; name another output", input);
}

static bool check_descriptor(const char *path, GError **error) {
    int descriptor = path ? text_file_descriptor(path) : -1;
    return descriptor < 0 || files_inherited_for_writing(descriptor) ||
           fail(error, "cannot write %s: that descriptor is not open for writing", path);
}

bool outputs_claim(options *given, GError **error) {
    const char *const named[] = {given->target.clblast, given->tuning, given->tuning_since,
                                 given->cases};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (!outputs_check(given, (const char *[]){named[i], NULL}, error))
            return false;
    g_auto(GStrv) of_bindings = target_binding_inputs(&given->target);
    if (!outputs_check(given, NAMES(of_bindings), error) ||
        !outputs_check(given, NAMES(given->target.defect_files), error) ||
        !check_descriptor(given->junit, error) || !check_descriptor(given->html, error))
        return false;
    char **path = same_file(given->junit, "/dev/fd/1")  ? &given->junit
                  : same_file(given->html, "/dev/fd/1") ? &given->html
                                                        : NULL;
    if (!path)
        return true;
    int kept = files_divert_standard_output();
    if (kept < 0)
        return fail(error, "cannot write %s: %s", *path, g_strerror(errno));
    g_free(*path);
    *path = g_strdup_printf("/dev/fd/%d", kept);
    return true;
}

/* Such a file holds no result, and must not push the last real one out of FILE.previous. */
static bool is_pending(const char *path, writer *write) {
    if (write == write_html)
        return html_is_pending(path);
    g_autoptr(report) read = junit_read(path, NULL);
    return read && report_tally(read).of[VERDICT_NOT_RUN] == report_tally(read).tests;
}

static bool replace(const char *path, writer *write, const content *what, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "cannot write %s: it is a folder", path);
    if (text_file_is_stream(path) || !g_file_test(path, G_FILE_TEST_EXISTS) ||
        is_pending(path, write))
        return write(what, path, error);
    /* The earlier report moves only once the new file is safely on the disk. */
    g_autofree char *real = resolved(path);
    g_autofree char *fresh = g_strdup_printf("%s.%08x", real, g_random_int()),
                    *previous = g_strconcat(real, ".previous", NULL);
    if (!write(what, fresh, error))
        return false;
    if ((g_rename(real, previous) == 0 || errno == ENOENT) && g_rename(fresh, real) == 0)
        return true;
    fail_with(error, "cannot replace %s: %s", path, g_strerror(errno));
    g_remove(fresh);
    return false;
}

/* A pipe or a device is written once, at the end. */
static bool reserve(const char *path, writer *write, const report *pending, GError **error) {
    return !path || text_file_is_stream(path) || replace(path, write, &(content){pending}, error);
}

bool outputs_reserve(const options *given, const report *pending, GError **error) {
    return outputs_check(given, NULL, error) &&
           reserve(given->junit, write_junit, pending, error) &&
           reserve(given->html, write_html, pending, error);
}

static char *if_present(char *path) {
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : NULL;
}

bool outputs_retire(const options *given, const GPtrArray *tests, GError **error) {
    g_autoptr(report) pending = report_new();
    suite_result *suite = report_add_suite(pending, "no device");
    suite_add_property(suite, "note", "the run ended before it had opened a device and a library");
    for (guint i = 0; i < tests->len; i++)
        suite_add_result(suite, ((const test *)tests->pdata[i])->id);
    options present = {.junit = if_present(given->junit), .html = if_present(given->html)};
    return outputs_reserve(&present, pending, error);
}

/* Moving a file needs no room, so even on a full disk the earlier report does not stay. */
bool outputs_withdraw(const char *path, bool is_page, const char *const *inputs, const char *reason,
                      GError **error) {
    writer *write = is_page ? write_html : write_junit;
    g_autofree char *real = resolved(path);
    g_autoptr(GString) previous = g_string_new(real);
    do
        g_string_append(previous, ".previous");
    while (outputs_among(previous->str, inputs));
    if (!is_pending(path, write) && g_rename(real, previous->str) != 0)
        return fail(error, "%s is still the earlier file, which cannot be moved: %s", path,
                    g_strerror(errno));
    g_autoptr(report) pending = report_new();
    suite_result *suite = report_add_suite(pending, "no device");
    suite_add_property(suite, "note", reason);
    suite_add_result(suite, "command.start")->text = g_strdup(reason);
    write(&(content){.results = pending}, path, NULL);
    return true;
}

static void announce(const char *label, const char *path) {
    g_autofree char *whole =
        path && text_file_descriptor(path) < 0 ? g_canonicalize_filename(path, NULL) : NULL;
    if (whole)
        printf("%s %s\n", label, whole);
}

static bool deliver(const options *given, const content *what, bool keep_earlier, GError **error) {
    const struct {
        const char *label, *path;
        writer *write;
    } files[] = {{"Report:", given->junit, write_junit}, {"Page:  ", given->html, write_html}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (files[i].path && !(keep_earlier ? replace(files[i].path, files[i].write, what, error)
                                            : files[i].write(what, files[i].path, error)))
            return false;
        announce(files[i].label, files[i].path);
    }
    return true;
}

bool outputs_write(const options *given, const report *results, GError **error) {
    return outputs_write_changes(given, results, NULL, error);
}

bool outputs_write_changes(const options *given, const report *results, const comparison *changes,
                           GError **error) {
    return deliver(given, &(content){results, changes}, false, error);
}

bool outputs_replace(const options *given, const report *results, const comparison *changes,
                     GError **error) {
    return deliver(given, &(content){results, changes}, true, error);
}
