#include "diagnosis.h"

static void stage_free(void *pointer) {
    stage_report *self = pointer;
    g_ptr_array_unref(self->facts);
    g_array_unref(self->faults);
    g_free(self);
}

diagnosis *diagnosis_new(void) {
    diagnosis *self = g_new(diagnosis, 1);
    self->stages = g_ptr_array_new_with_free_func(stage_free);
    return self;
}

void diagnosis_free(diagnosis *self) {
    g_ptr_array_unref(self->stages);
    g_free(self);
}

stage_report *diagnosis_add_stage(diagnosis *self, const char *id, const char *title) {
    stage_report *added = g_new(stage_report, 1);
    *added = (stage_report){id, title, g_ptr_array_new(), g_array_new(false, false, sizeof(fault))};
    g_ptr_array_add(self->stages, added);
    return added;
}

unsigned diagnosis_fault_count(const diagnosis *self) {
    unsigned count = 0;
    for (guint i = 0; i < self->stages->len; i++)
        count += ((stage_report *)self->stages->pdata[i])->faults->len;
    return count;
}

void stage_fact(stage_report *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = phrase_of(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find(self->facts, text, NULL))
        g_ptr_array_add(self->facts, (char *)text);
}

void stage_add_fault(stage_report *self, fault found) {
    found.seen = g_intern_string(found.seen);
    for (guint i = 0; i < self->faults->len; i++)
        if (g_array_index(self->faults, fault, i).seen == found.seen)
            return;
    g_array_append_val(self->faults, found);
}
