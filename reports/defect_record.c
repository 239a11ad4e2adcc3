#include "defect_record.h"

enum { MOST_ROUTINES_NAMED = 8 };

const char *const severity_words[] = {"ordinary", "edge", "minor", NULL};
const char *const defect_status_words[] = {"seen", "not_tried", "not_shown", "cannot_happen", NULL};

void defect_record_free(defect_record *self) {
    char *texts[] = {self->id,    self->summary, self->workaround, self->upstream, self->product,
                     self->since, self->fixed,   self->routines,   self->smallest, self->replay};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(self);
}

defect_status defect_record_status(const defect_record *self) {
    return self->own.shown    ? DEFECT_SEEN
           : self->impossible ? DEFECT_CANNOT_HAPPEN
           : self->own.tried  ? DEFECT_NOT_SHOWN
                              : DEFECT_NOT_TRIED;
}

static char *seen_text(const defect_record *self) {
    g_auto(GStrv) routines = g_strsplit(self->routines ? self->routines : "", ",", -1);
    guint count = g_strv_length(routines);
    GString *text = g_string_new("seen here");
    for (guint i = 0; i < MIN(count, MOST_ROUTINES_NAMED); i++)
        g_string_append_printf(text, "%s%s",
                               i == 0           ? ", in "
                               : i + 1 == count ? " and "
                                                : ", ",
                               routines[i]);
    if (count > MOST_ROUTINES_NAMED)
        g_string_append_printf(text, " and %u more", count - MOST_ROUTINES_NAMED);
    return g_string_free(text, false);
}

char *defect_record_status_text(const defect_record *self) {
    switch (defect_record_status(self)) {
    case DEFECT_SEEN:
        return seen_text(self);
    case DEFECT_CANNOT_HAPPEN:
        return g_strdup("cannot happen with this device's parameters and precisions");
    case DEFECT_NOT_SHOWN:
        return g_strdup_printf("did not show in %u case%s%s", self->own.tried,
                               self->own.tried == 1 ? "" : "s",
                               self->intermittent ? ", but it does not show every time" : "");
    default:
        return g_strdup("not tried in this run");
    }
}

char *defect_record_fix_text(const defect_record *self) {
    if (!self->product)
        return NULL;
    return self->fixed ? g_strdup_printf("Fixed in %s %s.", self->product, self->fixed)
                       : g_strdup("No release fixes it yet.");
}

static int by_weight(const void *a, const void *b) {
    const defect_record *left = *(defect_record *const *)a, *right = *(defect_record *const *)b;
    return left->severity != right->severity
               ? (int)left->severity - (int)right->severity
               : (int)defect_record_status(left) - (int)defect_record_status(right);
}

GPtrArray *defect_records_by_weight(const GPtrArray *records) {
    GPtrArray *sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)records, NULL, NULL);
    g_ptr_array_sort(sorted, by_weight);
    return sorted;
}
