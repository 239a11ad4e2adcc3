#include "defect_record.h"

#include "support.h"

const char *const severity_words[] = {"ordinary", "edge", "minor", NULL};
const char *const defect_status_words[] = {"seen", "not_tried", "not_shown", "cannot_happen", NULL};

void defect_record_free(defect_record *self) {
    free_all(self->id, self->summary, self->workaround, self->upstream, self->product, self->since,
             self->fixed, self->routines, self->smallest, self->replay, self->remedy,
             self->remedy_cases, self->remedy_failure, self->concerns, self);
}

defect_status defect_record_status(const defect_record *self) {
    return self->own.shown    ? DEFECT_SEEN
           : self->impossible ? DEFECT_CANNOT_HAPPEN
           : self->own.tried  ? DEFECT_NOT_SHOWN
                              : DEFECT_NOT_TRIED;
}

char *defect_record_fix_text(const defect_record *self) {
    if (!self->product)
        return NULL;
    return self->fixed ? g_strdup_printf("Fixed in %s %s.", self->product, self->fixed)
                       : g_strdup("No release fixes it yet.");
}

char *defect_record_advice(const defect_record *self) {
    if (self->remedy)
        return g_strconcat(self->remedy, " (Tried here, and right.)", NULL);
    if (self->remedy_failure)
        return g_strdup_printf("None is offered, since the listed one failed here: %s.",
                               self->remedy_failure);
    const char *mark =
        self->without_remedy ? " (The suite cannot try this.)" : " (Not tried here.)";
    return self->workaround ? g_strconcat(self->workaround, mark, NULL) : NULL;
}
