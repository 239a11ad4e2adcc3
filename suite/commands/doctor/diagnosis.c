#include "diagnosis.h"

#include "replay_command.h"

static void stage_free(void *pointer) {
    stage_report *self = pointer;
    g_ptr_array_unref(self->facts);
    g_array_unref(self->faults);
    g_free(self);
}

diagnosis *diagnosis_new(void) {
    return NEW(diagnosis, g_ptr_array_new_with_free_func(stage_free));
}

void diagnosis_free(diagnosis *self) {
    g_ptr_array_unref(self->stages);
    g_free(self);
}

stage_report *diagnosis_add_stage(diagnosis *self, const char *id, const char *title) {
    stage_report *added =
        NEW(stage_report, id, title, g_ptr_array_new(), g_array_new(false, false, sizeof(fault)));
    g_ptr_array_add(self->stages, added);
    return added;
}

unsigned diagnosis_fault_count(const diagnosis *self) {
    unsigned count = 0;
    FOR_EACH_IN (stage_report, each, self->stages)
        count += each->faults->len;
    return count;
}

void fault_tried(fault *self, const char *sentence) {
    self->tried = self->tried ? phrase("%s\n%s", self->tried, sentence) : sentence;
}

void stage_caveat(stage_report *self, const char *sentence) {
    self->caveat = self->caveat ? phrase("%s %s", self->caveat, sentence) : sentence;
}

void stage_add_fault(stage_report *self, fault found) {
    found.seen = g_intern_string(found.seen);
    FOR_EACH (const fault, each, self->faults)
        if (each->seen == found.seen)
            return;
    g_array_append_val(self->faults, found);
}

/* Names are listed until they fill about two lines. */
enum { LONGEST_LIST = 160 };

const char *phrase_quoted(const char *word) {
    g_autoptr(GString) text = g_string_new(NULL);
    replay_append_word(text, word);
    return g_intern_string(text->str);
}

const char *phrase_list(GPtrArray *names) {
    names_sort(names);
    g_autoptr(GString) text = g_string_new(NULL);
    guint shown = 0;
    for (; shown < names->len && text->len < LONGEST_LIST; shown++)
        g_string_append_printf(text, "%s%s", shown ? ", " : "", (char *)names->pdata[shown]);
    if (shown < names->len)
        g_string_append_printf(text, " and %u more", names->len - shown);
    return g_intern_string(text->str);
}
