#include "overview.h"

#include "wording.h"

/* The gravest come last, next to the verdict. */
static const struct {
    const char *property, *label;
} warnings[] = {
    {PROPERTY_NOT_EMULATED, "NOT EMULATED: "},
    {PROPERTY_EMULATION, "EMULATED: "},
    {PROPERTY_JAR_CLBLAST, "WARNING: "},
    {PROPERTY_OTHER_LOADER, "WARNING: "},
    {PROPERTY_ENVIRONMENT, "WARNING: "},
    {"untested_gpu", "WARNING: THIS MACHINE HAS A GPU THAT WAS NOT TESTED: "},
    {PROPERTY_UNMET, "NOT RUN: "},
    {PROPERTY_HARMFUL_TUNING, "HARMFUL TUNING: "},
    {PROPERTY_NEWLY_EXPOSED, "NEWLY EXPOSED: "},
};

static void add_labelled(GPtrArray *sentences, const report *whole, const char *name,
                         const char *label) {
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_IN (const suite_result, suite, whole->suites)
        FOR_EACH_IN (const property, each, suite->properties)
            if (g_str_equal(each->name, name) && g_hash_table_add(said, each->value))
                g_ptr_array_add(sentences, g_strconcat(label, each->value, NULL));
}

/* NULL if it was tried and did not show. */
static const char *fate_of_requested(const overview *self, const char *id) {
    FOR_EACH_IN (const shown_defect, each, self->defects) {
        if (!g_str_equal(each->record->id, id))
            continue;
        if (standing_is_seen(each->standing))
            return "showed and counts as a failure";
        if (each->record->own.tried || each->record->overridden.tried)
            return NULL;
        if (each->record->impossible)
            return "was not tried: it cannot happen with this device's parameters and precisions";
    }
    return suite_defect(self->shown->after->suites->pdata[0], id)
               ? "was not tried: no case of the selected tests meets its condition"
               : "was not tried: it is not listed for this library, binding and device";
}

static void add_warnings(const overview *self) {
    const report *now = self->shown->after;
    g_auto(GStrv) ids = names_split(suite_property(now->suites->pdata[0], PROPERTY_FAIL_ON), ",");
    for (char **id = ids; *id; id++)
        if (fate_of_requested(self, *id) &&
            !comma_list_has(report_property(now, PROPERTY_ASKED_DEFECTS), *id))
            g_ptr_array_add(self->warnings, g_strdup_printf("Note: --fail-on names %s, which %s.",
                                                            *id, fate_of_requested(self, *id)));
    for (size_t i = 0; i < G_N_ELEMENTS(warnings); i++)
        add_labelled(self->warnings, now, warnings[i].property, warnings[i].label);
}

/* A failure has its own command. */
static char *next_command(const overview *self) {
    const report *now = self->shown->after;
    const char *defects = report_property(now, PROPERTY_DEFECTS_COMMAND);
    const shown_defect *first = self->defects->len ? self->defects->pdata[0] : NULL;
    bool narrowed = report_property(now, PROPERTY_NARROWED) != NULL;
    if (self->status != EXIT_GREEN)
        return NULL;
    if (!defects || self->shown->before || report_is_picked(now) || !first ||
        first->standing > (narrowed ? STANDING_MINOR : STANDING_ORDINARY))
        return g_strdup(report_property(now, PROPERTY_NEXT_COMMAND));
    return narrowed ? g_strdup_printf("%s %s  # its workaround", defects, first->record->id)
                    : g_strdup_printf("%s  # a workaround for each", defects);
}

overview *overview_new(const report *before, const report *after) {
    overview *self = g_new0(overview, 1);
    self->shown = comparison_new(before, after);
    self->defects = shown_defects_of(self->shown);
    FOR_EACH_IN (const shown_defect, each, self->defects)
        self->of_standing[each->standing]++;
    self->warnings = g_ptr_array_new_with_free_func(g_free);
    self->notes = g_ptr_array_new_with_free_func(g_free);
    add_warnings(self);
    add_labelled(self->notes, after, "note", "");
    self->untested = untested_of(self);
    verdict_decide(self);
    self->next = next_command(self);
    return self;
}

void overview_free(overview *self) {
    GPtrArray *lists[] = {self->defects, self->untested, self->warnings, self->notes};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    comparison_free(self->shown);
    free_all(self->verdict, self->next, self);
}
