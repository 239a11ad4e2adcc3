#include "coverage.h"

#include "wording.h"
#include "workspace.h"

static bool make_folder(coverage *self, GError **error) {
    const char *temporary = workspace_temporary(error);
    if (!temporary)
        return false;
    self->folder = interned(g_build_filename(temporary, "probes", NULL));
    g_autoptr(GArray) texts = g_array_new(true, false, sizeof(probed_text));
    FOR_EACH (const kernel_file, each, self->tree->files)
        g_array_append_val(texts, each->text);
    return probe_folder_create(self->folder, texts, self->tree->pool.marks, error);
}

coverage *coverage_open(const char *root, GError **error) {
    g_autoptr(coverage) self = NEW(coverage, kernel_tree_read(root, error));
    if (!self->tree)
        return NULL;
    self->unreachables = unreachable_read(workspace_installed("unreachable-code.ini"), error);
    return self->unreachables && make_folder(self, error) ? g_steal_pointer(&self) : NULL;
}

void coverage_free(coverage *self) {
    g_clear_pointer(&self->tree, kernel_tree_free);
    g_clear_pointer(&self->unreachables, g_ptr_array_unref);
    g_free(self);
}

static void add_all(suite_result *suite, const char *name, const GPtrArray *values) {
    FOR_EACH_IN (const char, value, values)
        suite_add_property(suite, name, value);
}

char *coverage_conclude(const coverage *self, suite_result *suite, GError **error) {
    g_autoptr(GPtrArray) problems = probe_folder_notes(self->folder, PROBE_NOTE_PROBLEM),
                         uncounted = probe_folder_notes(self->folder, PROBE_NOTE_UNCOUNTED);
    if (problems->len)
        return fail_null(error, "%s", (const char *)problems->pdata[0]);
    g_autofree bool *marks = probe_folder_marks(self->folder, self->tree->pool.marks, error);
    if (!marks)
        return NULL;
    g_autoptr(GArray) tally = tally_new(self->tree, marks, self->unreachables);
    g_autofree char *summary = tally_summary(tally);
    suite_add_property(suite, PROPERTY_COVERAGE,
                       uncounted->len ? phrase("%s Not counted: %u program%s that CLBlast's own "
                                               "preprocessor rewrote for an Arm GPU.",
                                               summary, uncounted->len, plural(uncounted->len))
                                      : summary);
    g_autoptr(GPtrArray) details = tally_details(tally, self->unreachables),
                         contradictions = tally_contradictions(tally, self->unreachables);
    add_all(suite, PROPERTY_COVERAGE_DETAIL, details);
    add_all(suite, "note", contradictions);
    return tally_tracefile(tally);
}
