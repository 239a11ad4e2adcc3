#include "outputs.h"

#include "files.h"
#include "html.h"
#include "junit.h"
#include "link_table.h"
#include "tally.h"
#include "text_file.h"
#include "watch.h"
#include "wording.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* What lies in an output's place. */
typedef enum {
    HOLDS_NOTHING, /* no file, an empty one, or a stream */
    HOLDS_PENDING, /* ours, without a result: it must not push the last real one out */
    HOLDS_RESULT,
    HOLDS_FOREIGN, /* not of this kind of output */
} holding;

static holding examine_report(const char *path) {
    g_autoptr(report) read = junit_read(path, NULL);
    if (read)
        return report_tally(read).of[VERDICT_NOT_RUN] == report_tally(read).tests ? HOLDS_PENDING
                                                                                  : HOLDS_RESULT;
    return text_file_head_has(path, JUNIT_OWN_MARK) ? HOLDS_RESULT : HOLDS_FOREIGN;
}

static holding examine_page(const char *path) {
    return !text_file_head_has(path, HTML_OWN_MARK)      ? HOLDS_FOREIGN
           : text_file_head_has(path, HTML_PENDING_MARK) ? HOLDS_PENDING
                                                         : HOLDS_RESULT;
}

static holding examine_tracefile(const char *path) {
    return !text_file_head_has(path, TRACEFILE_HEAD)             ? HOLDS_FOREIGN
           : files_identify(path).size == strlen(TRACEFILE_HEAD) ? HOLDS_PENDING
                                                                 : HOLDS_RESULT;
}

static holding examine_record(const char *path) {
    return text_file_head_has(path, CASE_FILE_MARK) ? HOLDS_RESULT : HOLDS_FOREIGN;
}

static char *render_report(output_content content) {
    return junit_text(content.results);
}

static char *render_page(output_content content) {
    return html_of(content.shown);
}

static char *render_tracefile(output_content content) {
    return g_strdup(text_or(content.tracefile, TRACEFILE_HEAD));
}

static char *render_record(output_content content) {
    return g_strdup(content.record);
}

enum { REPORT, PAGE, TRACEFILE, RECORD, KIND_COUNT };

static const struct {
    const char *option, *label;
    holding (*examine)(const char *path);
    char *(*render)(output_content);
} kinds[] = {
    [REPORT] = {"--junit", "Report: ", examine_report, render_report},
    [PAGE] = {"--html", "Page:   ", examine_page, render_page},
    [TRACEFILE] = {"--coverage", "Trace:  ", examine_tracefile, render_tracefile},
    [RECORD] = {"--record", "Record: ", examine_record, render_record},
};

struct outputs {
    const GPtrArray *inputs;
    char *paths[KIND_COUNT];
    const char *baseline; /* the report's own path, if that is the baseline's */
    char *tracefile;
    bool spares_baseline, written[KIND_COUNT];
};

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

static bool is_input(const outputs *self, const char *path) {
    FOR_EACH_IN (const char, input, self->inputs)
        if (same_file(path, input))
            return true;
    return files_identify(path).is_regular && same_file(path, "/dev/fd/0");
}

static holding examine(int kind, const char *path) {
    file_identity file = files_identify(path);
    return text_file_is_stream(path) || !file.is_regular || file.size == 0
               ? HOLDS_NOTHING
               : kinds[kind].examine(path);
}

outputs *outputs_new(const options *given) {
    outputs *self = g_new(outputs, 1);
    *self = (outputs){given->inputs,
                      {g_strdup(given->junit), g_strdup(given->html), g_strdup(given->coverage),
                       g_strdup(given->record)}};
    if (same_file(given->junit, given->baseline) && examine(REPORT, given->junit) == HOLDS_RESULT) {
        self->baseline = given->junit;
        g_free(self->paths[REPORT]);
        self->paths[REPORT] = outputs_beside_report(self, ".rejected");
    }
    return self;
}

void outputs_free(outputs *self) {
    for (int kind = 0; kind < KIND_COUNT; kind++)
        g_free(self->paths[kind]);
    free_all(self->tracefile, self);
}

char *outputs_beside_report(const outputs *self, const char *ending) {
    const char *path = self->baseline ? self->baseline : self->paths[REPORT];
    return !path || text_file_is_stream(path) ? NULL : g_strconcat(path, ending, NULL);
}

void outputs_spare_baseline(outputs *self) {
    self->spares_baseline = true;
}

void outputs_guard_as_report(const outputs *self, const char *path) {
    file_identity model = files_identify(self->baseline ? self->baseline : self->paths[REPORT]);
    if (path && model.is_regular)
        files_copy_access(path, model);
}

static bool is_read_only(const char *path) {
    file_identity file = files_identify(path);
    return file.is_regular && !(file.mode & 0222);
}

/* Why the file is not to be replaced, or NULL. */
static const char *obstacle(const outputs *self, int kind, const char *path) {
    int descriptor = text_file_descriptor(path);
    if (is_input(self, path))
        return "it is an input, and would be overwritten; name another output";
    if (descriptor >= 0)
        return files_inherited_for_writing(descriptor) ? NULL
                                                       : "that descriptor is not open for writing";
    if (files_identify(path).is_folder)
        return "it is a folder";
    if (is_read_only(path))
        return "it is read-only";
    bool is_code = files_identify(path).is_regular &&
                   (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) || link_table_has_magic(path));
    return is_code && examine(kind, path) == HOLDS_FOREIGN
               ? "it is a program or a library; was the output's name forgotten?"
               : NULL;
}

/* A program may run for hours before its record is written, so the folder is tried now. */
static bool check_folder(const char *path, GError **error) {
    g_autofree char *destination = text_file_destination(path),
                    *folder = g_path_get_dirname(destination);
    return text_file_is_stream(path) ||
           (g_mkdir_with_parents(folder, 0777) == 0 && files_may_write_in(folder)) ||
           fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool outputs_keep_standard_output(outputs *self, GError **error) {
    bool is_there[KIND_COUNT];
    for (int kind = 0; kind < KIND_COUNT; kind++)
        is_there[kind] =
            same_file(self->paths[kind], "/dev/fd/1") ||
            (self->paths[kind] && text_file_descriptor(self->paths[kind]) == fileno(stdout));
    int kept = files_divert_standard_output();
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", kept);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (is_there[kind])
            text_replace(&self->paths[kind], path);
    return kept >= 0 || fail(error, "cannot write to standard output: %s", g_strerror(errno));
}

bool outputs_print_record(outputs *self, GError **error) {
    for (int kind = 0; kind < RECORD; kind++)
        if (self->paths[kind] && (text_file_descriptor(self->paths[kind]) >= 0 ||
                                  same_file(self->paths[kind], "/dev/fd/1")))
            return fail(error, "%s needs a file of its own, since this command prints its result",
                        kinds[kind].option);
    text_replace(&self->paths[RECORD], "/dev/fd/1");
    return outputs_keep_standard_output(self, error);
}

bool outputs_claim(outputs *self, GError **error) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const char *path = self->paths[kind], *reason = path ? obstacle(self, kind, path) : NULL;
        if (reason)
            return fail(error, "%s: cannot write %s: %s", kinds[kind].option, path, reason);
        for (int other = 0; other < kind; other++)
            if (same_file(path, self->paths[other]))
                return fail(error, "%s and %s both name %s", kinds[other].option,
                            kinds[kind].option, path);
    }
    if (self->baseline && is_read_only(self->baseline))
        return fail(error, "--junit: cannot write %s: it is read-only", self->baseline);
    bool diverts = false;
    for (int kind = 0; kind < RECORD; kind++)
        diverts |= same_file(self->paths[kind], "/dev/fd/1");
    return (!self->paths[RECORD] || check_folder(self->paths[RECORD], error)) &&
           (!diverts || outputs_keep_standard_output(self, error));
}

/* Only an earlier output is ever overwritten there, and only by another. */
static char *place_for_earlier(const outputs *self, int kind, const char *real) {
    GString *place = g_string_new(real);
    do
        g_string_append(place, ".previous");
    while (obstacle(self, kind, place->str) || examine(kind, place->str) == HOLDS_FOREIGN);
    return g_string_free(place, false);
}

/* Moving a file needs no room, so even on a full disk the earlier one does not stay. */
static bool put(outputs *self, int kind, output_content content, bool restores, GError **error) {
    const char *path = self->paths[kind];
    g_autofree char *text = kinds[kind].render(content), *real = resolved(path);
    file_identity earlier =
        files_identify(kind == REPORT && self->baseline ? self->baseline : path);
    holding held = examine(kind, path);
    g_autofree char *previous = held >= HOLDS_RESULT ? place_for_earlier(self, kind, real) : NULL;
    if (previous && g_rename(real, previous) != 0 && errno != ENOENT)
        return fail(error,
                    "cannot write %s: the earlier file cannot be moved, and is still there: %s",
                    path, g_strerror(errno));
    if (held == HOLDS_FOREIGN)
        fprintf(stderr, "clblast-conform: the earlier %s is now %s\n", path, previous);

    const report *about = content.shown ? content.shown->shown->after : content.results;
    const report *before = content.shown ? content.shown->shown->before : NULL;
    bool secret = report_property(about, PROPERTY_SHOWS_DATA) ||
                  (before && report_property(before, PROPERTY_SHOWS_DATA)),
         replaces = earlier.is_regular && !text_file_is_stream(path);
    if (!text_file_write_with_mode(path, text, strlen(text), secret || replaces ? 0600 : 0666,
                                   error)) {
        if (previous && restores)
            g_rename(previous, real);
        return false;
    }
    earlier.mode &= secret ? 0700 : 0777;
    if (replaces)
        files_copy_access(real, earlier);
    return true;
}

bool outputs_withdraw(outputs *self, const char *reason, GError **error) {
    g_autoptr(report) pending = report_new();
    suite_result *suite = report_add_suite(pending, "no device");
    suite_add_property(suite, "note", reason);
    suite_add_result(suite, "command.start")->text = g_strdup(reason);
    g_autoptr(overview) shown = overview_new(NULL, pending);
    bool all = true;
    for (int kind = 0; kind < RECORD; kind++) {
        const char *path = self->paths[kind];
        holding held = path && !self->written[kind] && !obstacle(self, kind, path)
                           ? examine(kind, path)
                           : HOLDS_NOTHING;
        g_autoptr(GError) problem = NULL;
        if ((held == HOLDS_RESULT || held == HOLDS_PENDING) &&
            !put(self, kind, (output_content){pending, shown}, false, &problem) && all &&
            examine(kind, path) == HOLDS_RESULT)
            all = fail(error, "%s", problem->message);
    }
    return all;
}

/* A pipe or a device is written once, at the end. */
bool outputs_reserve(outputs *self, const report *pending, GError **error) {
    g_autoptr(overview) shown = self->paths[PAGE] ? overview_new(NULL, pending) : NULL;
    for (int kind = 0; kind < RECORD; kind++)
        if (self->paths[kind] && !text_file_is_stream(self->paths[kind]) &&
            !put(self, kind, (output_content){pending, shown}, true, error))
            return false;
    return true;
}

void outputs_take_tracefile(outputs *self, char *text) {
    g_free(self->tracefile);
    self->tracefile = text;
}

void outputs_announce(outputs *self, output_content content) {
    if (self->baseline && !self->spares_baseline && content.shown->status == EXIT_GREEN) {
        g_remove(self->paths[REPORT]);
        text_replace(&self->paths[REPORT], g_steal_pointer(&self->baseline));
    }
    if (self->paths[RECORD] && !content.record) {
        printf("No valid call was seen, so %s was not written.\n", self->paths[RECORD]);
        text_replace(&self->paths[RECORD], NULL);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const char *path = self->paths[kind];
        g_autofree char *whole =
            path && text_file_descriptor(path) < 0 ? g_canonicalize_filename(path, NULL) : NULL;
        if (whole)
            printf("%s %s%s\n", kinds[kind].label, whole,
                   kind == REPORT && self->baseline ? " (the baseline stays as it was)" : "");
    }
}

bool outputs_write(outputs *self, output_content content, GError **error) {
    content.tracefile = self->tracefile;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (self->paths[kind] && !(self->written[kind] = put(self, kind, content, true, error)))
            return false;
    return true;
}
