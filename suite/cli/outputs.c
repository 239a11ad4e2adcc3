#include "outputs.h"

#include "html.h"
#include "junit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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

static bool is_special(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           !g_file_test(path, G_FILE_TEST_IS_DIR);
}

static char *resolved(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : g_canonicalize_filename(path, NULL);
}

static bool same_file(const char *one, const char *other) {
    if (!one || !other || is_special(one))
        return false;
    g_autofree char *first = resolved(one), *second = resolved(other);
    return g_str_equal(first, second);
}

bool outputs_check(const options *given, const char *const *inputs, GError **error) {
    if (same_file(given->junit, given->html))
        return fail(error, "--junit and --html both name %s", given->html);
    for (; inputs && *inputs; inputs++)
        if (same_file(given->junit, *inputs) || same_file(given->html, *inputs))
            return fail(error, "%s is an input, and would be overwritten; name another output",
                        *inputs);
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
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || is_pending(path, write))
        return write(what, path, error);
    /* The earlier report moves only once the new file is safely on the disk. */
    g_autofree char *real = resolved(path);
    g_autofree char *fresh = g_strdup_printf("%s.%d", real, getpid()),
                    *previous = g_strconcat(real, ".previous", NULL);
    if (!write(what, fresh, error))
        return false;
    if ((rename(real, previous) == 0 || errno == ENOENT) && rename(fresh, real) == 0)
        return true;
    fail_with(error, "cannot replace %s: %s", path, g_strerror(errno));
    unlink(fresh);
    return false;
}

/* A pipe or a device is written once, at the end. */
static bool reserve(const char *path, writer *write, const report *pending, GError **error) {
    return !path || is_special(path) || replace(path, write, &(content){pending}, error);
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

static void announce(const char *label, const char *path) {
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : NULL;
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
