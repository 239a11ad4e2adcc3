#include "other_devices.h"

#include "case_text.h"
#include "interrupt.h"

#include <string.h>

/* What goes wrong when the routine is the only call of a process, on one device; or NULL. */
static char *fault_alone(const target *tested, const worker_settings *settings, const test *which,
                         const device *other) {
    worker_settings there = *settings;
    there.device = other;
    there.source_binaries = false;
    g_autofree char *text = g_strconcat(which->subject, " n=67", NULL);
    blas_case call;
    if (!case_parse(text, &call, NULL))
        return NULL;
    g_autoptr(session) job = session_new(tested, &there);
    g_autoptr(outcome) result = session_run_case(job, which->binding, &call);
    if (result)
        session_retire(job, result);
    if (!result || result->findings->len == 0)
        return NULL;
    const char *found = ((const finding *)result->findings->pdata[0])->text;
    return g_strndup(found, strcspn(found, "\n"));
}

/* The devices that were chosen or work alone. `note` gets a line for each of the rest. */
static GPtrArray *sound_devices(const target *tested, const worker_settings *settings,
                                const test *which, GString *note) {
    GPtrArray *sound = g_ptr_array_new();
    for (guint i = 0; i < tested->all_devices->len; i++) {
        device *each = tested->all_devices->pdata[i];
        bool in_reach = which->scenario->other_platforms ||
                        device_driver(each)->virtual_devices.name ||
                        each->platform == settings->device->platform;
        g_autofree char *fault = in_reach && !g_ptr_array_find(tested->devices, each, NULL)
                                     ? fault_alone(tested, settings, which, each)
                                     : NULL;
        if (fault)
            g_string_append_printf(note,
                                   "%sthe device %s %s was left out, since it was not chosen and "
                                   "fails by itself: %s",
                                   note->len ? "\n" : "", each->id, each->name, fault);
        else
            g_ptr_array_add(sound, each);
    }
    return sound;
}

outcome *other_devices_run_scenario(session *job, const target *tested,
                                    const worker_settings *settings, const test *which) {
    g_autoptr(outcome) first = session_run_scenario(job, which);
    if (!first || first->findings->len == 0 ||
        !(which->scenario->devices || which->scenario->other_platforms))
        return g_steal_pointer(&first);
    g_autoptr(GString) note = g_string_new(NULL);
    g_autoptr(GPtrArray) sound = sound_devices(tested, settings, which, note);
    if (interrupt_requested())
        return NULL;
    if (note->len == 0)
        return g_steal_pointer(&first);
    target narrowed = *tested;
    narrowed.all_devices = sound;
    g_autoptr(session) again = session_new(&narrowed, settings);
    outcome *result = session_run_scenario(again, which);
    if (!result)
        return NULL;
    g_autofree char *said = g_strdup(result->skipped ? result->skipped : result->note);
    (result->skipped ? outcome_skip : outcome_note)(result, "%s%s%s", said ? said : "",
                                                    said ? "\n" : "", note->str);
    return result;
}
