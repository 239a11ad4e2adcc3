#include "report_notes.h"

#include "names.h"

const char *suite_parameters_text(const suite_result *suite) {
    const char *whose = suite_property(suite, PROPERTY_PARAMETERS);
    if (!whose || suite_property(suite, PROPERTY_ALL_DEVICES))
        return NULL;
    if (suite_property(suite, PROPERTY_AS_DEVICE))
        return g_str_equal(whose, "tuned")
                   ? "the parameters that CLBlast's database has for the emulated device"
                   : "the default parameters for devices of the emulated kind";
    return g_str_equal(whose, "tuned")
               ? "tuned parameters, from this device's entry in CLBlast's database"
               : "default parameters, since CLBlast's database has no entry for this device";
}

char *suite_baseline_text(const suite_result *suite) {
    const char *library = suite_property(suite, PROPERTY_BASELINE);
    return library
               ? g_strdup_printf(
                     "CLBlast %s, %s%s",
                     suite_property_or(suite, "baseline_version", "of unknown version"), library,
                     suite_property(suite, PROPERTY_TUNING) ? ", without the tuning" : "")
               : NULL;
}

/* The gravest come last, next to the verdict. */
static const struct {
    const char *property, *label;
} labels[] = {
    {PROPERTY_NOT_EMULATED, "NOT EMULATED: "},
    {PROPERTY_EMULATION, "EMULATED: "},
    {PROPERTY_JAR_CLBLAST, "WARNING: "},
    {PROPERTY_OTHER_LOADER, "WARNING: "},
    {"untested_gpu", "WARNING: THIS MACHINE HAS A GPU THAT WAS NOT TESTED: "},
    {PROPERTY_UNMET, "NOT RUN: "},
    {PROPERTY_HARMFUL_TUNING, "HARMFUL TUNING: "},
    {PROPERTY_NEWLY_EXPOSED, "NEWLY EXPOSED: "},
};

static void add_once(GPtrArray *warnings, char *sentence) {
    if (g_ptr_array_find_with_equal_func(warnings, sentence, g_str_equal, NULL))
        g_free(sentence);
    else
        g_ptr_array_add(warnings, sentence);
}

/* NULL if the run tried the defect. */
static const char *why_not_tried(const defect_record *record) {
    if (!record)
        return "it is not listed for this library, binding and device";
    if (record->own.tried || record->overridden.tried)
        return NULL;
    return record->impossible ? "it cannot happen with this device's parameters and precisions"
                              : "no case of the selected tests meets its condition";
}

static void add_requested_defects(GPtrArray *warnings, const suite_result *suite,
                                  bool names_device) {
    g_auto(GStrv) ids = names_split(suite_property_or(suite, PROPERTY_FAIL_ON, ""), ",");
    const char *on = names_device ? " on " : "", *device = names_device ? suite->name : "";
    for (char **id = ids; *id; id++) {
        const defect_record *record = suite_defect(suite, *id);
        const char *reason = why_not_tried(record);
        if (reason)
            add_once(warnings,
                     g_strdup_printf("Note: --fail-on names %s, which was not tried%s%s: %s.", *id,
                                     on, device, reason));
        else if (record->own.shown || record->overridden.shown)
            add_once(warnings,
                     g_strdup_printf(
                         "Note: --fail-on names %s, which showed%s%s and counts as a failure.", *id,
                         on, device));
    }
}

static void add_labelled(GPtrArray *warnings, const suite_result *suite, const char *name,
                         const char *label) {
    for (guint i = 0; i < suite->properties->len; i++) {
        const property *each = suite->properties->pdata[i];
        if (g_str_equal(each->name, name))
            add_once(warnings, g_strconcat(label, each->value, NULL));
    }
}

GPtrArray *report_warnings(const report *self) {
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->suites->len; i++)
        add_requested_defects(warnings, self->suites->pdata[i], self->suites->len > 1);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        for (guint j = 0; j < self->suites->len; j++)
            add_labelled(warnings, self->suites->pdata[j], labels[i].property, labels[i].label);
    return warnings;
}
