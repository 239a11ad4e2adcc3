#include "file_comment.h"

#include "console_text.h"
#include "safe_sets.h"
#include "wording.h"

#define say(text, lead, ...) text_paragraph(text, lead, phrase(__VA_ARGS__))

/* Past so many, they are counted and not named. */
enum { FEW_DEVICES = 8 };

static void say_change(const workaround *whole, const set_change *change, GString *text) {
    g_autoptr(GString) line = g_string_new(workaround_set_title(&change->chosen));
    g_autofree char *titles = workaround_titles(change->devices);
    if (whole->devices->len > 1)
        g_string_append_printf(line, ", on %s", titles);
    g_string_append_c(line, ':');
    for (size_t i = 0, count = 0; change->tuned.kernel->tunables[i].name; i++)
        if (change->chosen.values[i] != change->tuned.values[i])
            g_string_append_printf(line, "%s %s %zu (was %zu)", count++ ? "," : "",
                                   change->tuned.kernel->tunables[i].name, change->chosen.values[i],
                                   change->tuned.values[i]);
    g_autofree char *ids = change->defects ? comma_list_in_prose(change->defects, G_MAXUINT) : NULL;
    g_autofree char *sample = g_ascii_strup(change->chosen.kernel->sample, -1);
    if (ids)
        g_string_append_printf(line, ". This cures %s", ids);
    if (change->restored)
        g_string_append(line, ". It is the older library's set, which is faster");
    else if (change->cost > 0)
        g_string_append_printf(line,
                               ". A large %s%s then takes %.2f times as long as with the "
                               "tuned set",
                               change->chosen.precision->letter, sample, change->cost);
    else
        g_string_append(line, ". Its cost in speed was not measured");
    say(text, "- ", "%s.", line->str);
}

/* For many devices, a line for each defect says more than one for each set. */
static void say_cured_defects(const workaround *whole, GString *text) {
    FOR_EACH_IN (const defect, known, whole->request.tested->defects) {
        g_autoptr(GHashTable) cured = g_hash_table_new(NULL, NULL);
        FOR_EACH_IN (const set_change, change, whole->changes)
            if (change->chosen.kernel && comma_list_has(change->defects, known->id))
                FOR_EACH_IN (emulated_device, which, change->devices)
                    g_hash_table_add(cured, which);
        if (g_hash_table_size(cured))
            say(text, "- ", "Cures %s on %u of the %u devices and defaults.", known->id,
                g_hash_table_size(cured), whole->devices->len);
    }
}

void file_comment_changes(const workaround *whole, GString *text) {
    g_autoptr(GPtrArray) sets = workaround_sets(whole);
    g_string_append(text, sets->len ? "What the file changes:\n" : "The file changes nothing.\n");
    if (whole->devices->len > FEW_DEVICES)
        say_cured_defects(whole, text);
    FOR_EACH_IN (const set_change, change, whole->changes)
        if (change->chosen.kernel && whole->devices->len <= FEW_DEVICES)
            say_change(whole, change, text);
    g_string_append(text, whole->remarks->len ? "\n" : "");
    FOR_EACH_IN (const char, remark, whole->remarks)
        text_paragraph(text, "", remark);
}

static void say_unmet(const workaround *whole, GString *text) {
    if (suite_property(whole->suite, PROPERTY_UNMET))
        g_string_append(text, "\nWHAT COULD NOT BE CURED OR CHECKED:\n");
    FOR_EACH_IN (const property, each, whole->suite->properties)
        if (g_str_equal(each->name, PROPERTY_UNMET))
            text_paragraph(text, "- ", each->value);
}

/* Whether some call can meet its condition with the sets that the device has once the file is
   applied. For a kernel that has cures, that is any cure. */
static bool remains(const workaround *whole, const defect *known, const function *called,
                    binding_id through) {
    if (!defect_concerns(known, &(test){.id = "", .binding = through, .function = called}) ||
        (whole->real &&
         !strstr(whole->real->settings.device->precisions, called->precision->letter)))
        return false;
    const emulated_device *first = whole->devices->pdata[0];
    g_autoptr(device_parameters) cured = device_parameters_new();
    FOR_EACH_KERNEL (kernel) {
        const tuning_set *own =
            whole->real ? device_parameters_of(whole->real->parameters, kernel, called->precision)
                        : device_database_lookup(whole->request.tested->database, &first->who,
                                                 kernel, called->precision);
        g_autoptr(GArray) near = own ? safe_sets_near(own) : NULL;
        if (own)
            device_parameters_add(cured,
                                  near && near->len ? &g_array_index(near, tuning_set, 0) : own);
    }
    return !known->when || condition_can_hold(known->when, called, cured);
}

static bool is_left(const workaround *whole, const defect *known, binding_id through) {
    bool affects = false;
    FOR_EACH_IN (const emulated_device, which, whole->devices)
        affects |= workaround_affects(whole, known, which);
    if (!affects || known->severity == SEVERITY_MINOR)
        return false;
    FOR_EACH_IN (const function, called, whole->functions)
        if (remains(whole, known, called, through))
            return true;
    return false;
}

static void say_left(const workaround *whole, binding_id through, GString *text) {
    bool titled = false;
    for (defect_severity severity = 0; severity < SEVERITY_COUNT; severity++) {
        FOR_EACH_IN (const defect, known, whole->request.tested->defects) {
            if (known->severity != severity || !is_left(whole, known, through))
                continue;
            if (!titled)
                text_paragraph(g_string_append_c(text, '\n'), "",
                               "What parameters cannot cure, the gravest first. These workarounds "
                               "were not tried for this file; `clblast-conform defects ID` tries "
                               "one on your device.");
            titled = true;
            g_autofree char *description = defect_describe(known);
            text_paragraph(text, "- ", description);
            if (known->workaround)
                text_paragraph(text, "  Workaround: ", known->workaround);
        }
    }
}

char *file_comment(const workaround *whole, binding_id through) {
    const target *tested = whole->request.tested;
    const char *narrowed = suite_property(whole->suite, "selection");
    g_autofree char *devices = whole->devices->len > FEW_DEVICES
                                   ? g_strdup_printf("%u devices and defaults", whole->devices->len)
                                   : workaround_titles(whole->devices);
    GString *text = g_string_new(NULL);
    say(text, "",
        "Kernel parameters for CLBlast %s, made by clblast-conform " CONFORM_VERSION
        ". Make this file again when you update CLBlast.",
        tested->version ? tested->version : "of an unknown version");
    g_string_append_c(text, '\n');
    say(text, "Library:  ", "%s", tested->library_name);
    if (tested->options->tree)
        say(text, "Database: ", "%s", tested->options->tree);
    say(text, "For:      ", "%s. Other devices are left alone.", devices);
    say(text, "Checked:  ", "%s %s, which has the precisions %s",
        whole->real ? "on" : "by emulation on", run_device_at(tested, 0)->name,
        run_device_at(tested, 0)->precisions);
    if (narrowed)
        say(text, "Routines: ", "only those of %s", narrowed);
    say_unmet(whole, text);
    file_comment_changes(whole, g_string_append_c(text, '\n'));
    say_left(whole, through, text);
    return g_string_free(text, false);
}
