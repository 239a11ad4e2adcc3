#include "heap.h"

void free_each(void *const *pointers, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_free(pointers[i]);
}

gboolean once_begin(once_value *self) {
    return g_once_init_enter(&self->known);
}

void *once_end(once_value *self, void *made) {
    self->kept = made;
    g_once_init_leave(&self->known, 1);
    return made;
}
