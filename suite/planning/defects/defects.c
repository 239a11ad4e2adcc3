#include "defects.h"

#include "names.h"
#include "system.h"
#include "version.h"
#include "wording.h"

static void defect_free(void *pointer) {
    defect *self = pointer;
    char *texts[] = {self->id,
                     self->summary,
                     self->cause,
                     self->upstream,
                     self->workaround,
                     self->when_text,
                     self->example,
                     self->releases.since,
                     self->releases.fixed,
                     self->product.since,
                     self->product.fixed};
    GStrv lists[] = {self->devices, self->routines, self->tests, self->subjects};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    condition_free(self->when);
    g_free(self);
}

GPtrArray *defects_new(void) {
    return g_ptr_array_new_with_free_func(defect_free);
}

static bool in_range(const version_range *range, const char *version) {
    if (!version)
        return !range->fixed;
    return (!range->since || version_compare(version, range->since) >= 0) &&
           (!range->fixed || version_compare(version, range->fixed) < 0);
}

binding_id defect_binding(const defect *self) {
    if (self->binding)
        return binding_named(self->binding->name);
    return binding_first(binding_defaults(self->library && library_is_on_host(self->library)));
}

bool defect_affects(const defect *self, const defect_context *context) {
    bool in_version = in_range(&self->releases, context->clblast_version) &&
                      (!self->binding ||
                       in_range(&self->product, context->product_versions[defect_binding(self)]));
    const library_row *tested = context->library ? context->library : LIBRARY_CLBLAST;
    return (!self->library || self->library == tested) &&
           (in_version || comma_list_has(context->asked, self->id)) &&
           (!self->system || g_str_equal(self->system, SYSTEM_NAME)) &&
           (!self->devices || names_any_glob(NAMES(self->devices), context->device) ||
            (context->emulated && names_any_glob(NAMES(self->devices), context->emulated)));
}

const defect *defects_find(const GPtrArray *defects, const char *id, GError **error) {
    g_autofree const char **ids = g_new0(const char *, defects->len + 1);
    for (guint i = 0; i < defects->len; i++)
        ids[i] = ((const defect *)defects->pdata[i])->id;
    int position = names_choose("defect", ids, id, error);
    return position < 0 ? NULL : defects->pdata[position];
}

static char *matching_text(const defect *self) {
    const char *texts[] = {self->id,
                           self->when_text,
                           self->system,
                           prediction_rows[self->prediction].name,
                           self->cure ? self->cure->name : NULL,
                           self->releases.since,
                           self->releases.fixed,
                           self->product.since,
                           self->product.fixed};
    GStrv lists[] = {self->devices, self->routines, self->tests, self->subjects};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_append_printf(text, "%s\n", texts[i] ? texts[i] : "");
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *joined = lists[i] ? g_strjoinv(",", lists[i]) : NULL;
        g_string_append_printf(text, "%s\n", joined ? joined : "");
    }
    g_string_append_printf(text, "%u %s\n", self->failures,
                           self->binding ? self->binding->name : "");
    if (binding_is_on_host(defect_binding(self)))
        g_string_append_printf(text, "%s %x\n", self->library ? self->library->key : "",
                               self->bindings);
    return g_string_free(text, false);
}

char *defects_checksum(const GPtrArray *defects) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < defects->len; i++)
        g_ptr_array_add(texts, matching_text(defects->pdata[i]));
    names_sort(texts);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < texts->len; i++)
        g_checksum_update(sum, texts->pdata[i], -1);
    return g_strdup(g_checksum_get_string(sum));
}

bool defect_is_wrong_answer(const defect *self) {
    return self->failures & (1U << FAILURE_VALUE | 1U << FAILURE_NAN) && !self->tests;
}

static bool lists_routine(const defect *self, const function *called) {
    for (char **pattern = self->routines; *pattern; pattern++)
        if (function_matches(called, *pattern))
            return true;
    return false;
}

static bool is_of_its_library(const defect *self, const function *called) {
    return called->routine && function_is_in(called, binding_is_on_host(defect_binding(self)));
}

bool defect_can_happen_in(const defect *self, const function *called,
                          const device_parameters *own) {
    return (!self->routines || lists_routine(self, called)) &&
           (!self->when || condition_can_hold(self->when, called, own));
}

char *defect_functions(const defect *self) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const function, called, function_whole_table())
        if (self->routines && is_of_its_library(self, called) && lists_routine(self, called))
            g_ptr_array_add(names, (char *)called->name);
    return comma_list(names);
}

bool defect_depends_on_device(const defect *self) {
    return self->devices || (self->when && condition_is_about_parameters(self->when));
}

bool defect_can_happen(const defect *self, const char *letters, const device_parameters *own) {
    for (size_t i = 0; self->routines && i < function_whole_table()->len; i++) {
        const function *called = function_at(i);
        if (is_of_its_library(self, called) && strstr(letters, called->precision->letter) &&
            defect_can_happen_in(self, called, own))
            return true;
    }
    return !self->routines;
}

static bool lists_test(const defect *self, const test *which) {
    if (names_any_glob(NAMES(self->tests), which->id))
        return true;
    if (!bindings[which->binding]->supplementary)
        return false;
    g_auto(GStrv) parts = g_strsplit(which->id, ".", 3);
    g_autofree char *twin =
        g_strjoin(".", parts[0], binding_words[BINDING_REFERENCE], parts[2], NULL);
    return names_any_glob(NAMES(self->tests), twin);
}

static bool is_reached_through(const defect *self, binding_id via) {
    FOR_EACH_BINDING (id)
        if (self->bindings & 1U << id && binding_calls_through(via, id))
            return true;
    return !self->binding && !bindings[via]->independent;
}

bool defect_concerns(const defect *self, const test *which) {
    if (!is_reached_through(self, which->binding) || (self->tests && !lists_test(self, which)))
        return false;
    return !self->routines || (which->function && lists_routine(self, which->function));
}

bool defect_covers(const defect *self, case_facts *facts) {
    return !self->when || condition_holds(self->when, facts);
}

static bool is_output(const test *which, const char *operand) {
    const function *called = which->function ? which->function : function_find(which->subject);
    for (size_t i = 0; called && i < called->operand_count; i++)
        if (g_str_equal(called->operands[i]->name, operand))
            return called->operands[i]->role & OUT;
    return false;
}

/* Only outputs are compared with a reference, but any buffer can be damaged or overrun. */
bool defect_lists(const defect *self, const test *which, const finding *found) {
    /* A GPU that reads where nothing is mapped gives up the whole queue. */
    if (self->failures & 1U << FAILURE_OVERREAD && self->cure && found->kind == FAILURE_DRIVER)
        return g_str_equal(found->subject, "clFinish");
    if (!(self->failures & 1U << found->kind))
        return false;
    /* With operands on the host, a kernel that overruns one of them overruns the library's copy. */
    if (!self->binding && !binding_can(bindings[which->binding], CAN_QUEUES) &&
        g_str_equal(found->subject, "scratch"))
        return true;
    if (self->subjects)
        return names_any_glob(NAMES(self->subjects), found->subject);
    return (found->kind != FAILURE_OVERWRITE && found->kind != FAILURE_OVERREAD) ||
           is_output(which, found->subject);
}

static const version_range *releases_of(const defect *self) {
    return self->product.given ? &self->product : &self->releases;
}

/* NULL for the defect of a driver. */
static const char *product_of(const defect *self) {
    return self->product.given ? self->binding->product
           : self->library     ? self->library->title
           : !self->devices    ? LIBRARY_CLBLAST->title
                               : NULL;
}

char *defect_describe(const defect *self) {
    g_autofree char *fix = defect_record_fix_text(
        &(defect_record){.product = (char *)product_of(self), .fixed = releases_of(self)->fixed});
    return g_strdup_printf("%s %s%s[%s]", self->summary, fix ? fix : "", fix ? " " : "", self->id);
}

defect_record *defect_new_record(const defect *self) {
    defect_record *record = g_new0(defect_record, 1);
    record->id = g_strdup(self->id);
    record->summary = g_strdup(self->summary);
    record->workaround = g_strdup(self->workaround);
    record->upstream = g_strdup(self->upstream);
    record->product = g_strdup(product_of(self));
    record->since = g_strdup(releases_of(self)->since);
    record->fixed = g_strdup(releases_of(self)->fixed);
    record->severity = self->severity;
    record->wrong_answer = defect_is_wrong_answer(self);
    record->intermittent = self->intermittent;
    record->partial = self->partial;
    record->undefined = self->cure && !self->prediction;
    return record;
}
