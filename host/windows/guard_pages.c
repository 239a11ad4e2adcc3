/* Here the memory around a buffer is ordinary. A write to it still shows in the image, and a read
   does not. */
#include "guard_pages.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

struct guard_pages {
    unsigned char *allocated, *image, *buffer;
};

guard_pages *guard_pages_new(const void *image, size_t image_size, size_t origin,
                             G_GNUC_UNUSED size_t size, size_t alignment) {
    guard_pages *self = g_new(guard_pages, 1);
    self->allocated = g_malloc(image_size + alignment);
    self->image = self->allocated + (alignment - ((uintptr_t)self->allocated + origin) % alignment);
    self->buffer = self->image + origin;
    memcpy(self->image, image, image_size);
    return self;
}

void guard_pages_free(guard_pages *self) {
    g_free(self->allocated);
    g_free(self);
}

void *guard_pages_buffer(const guard_pages *self) {
    return self->buffer;
}

const unsigned char *guard_pages_lift(guard_pages *self) {
    return self->image;
}

guard_access guard_pages_access(G_GNUC_UNUSED const guard_pages *self,
                                G_GNUC_UNUSED guard_side side) {
    return (guard_access){0};
}
