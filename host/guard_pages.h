/* Host memory between inaccessible pages. An access to those is noted, and then allowed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct guard_pages guard_pages;

typedef enum { GUARD_BEFORE, GUARD_AFTER, GUARD_SIDES } guard_side;

typedef struct {
    bool touched, written;
    /* Of the first write, or else the first read: its address less that of the buffer. */
    ptrdiff_t position;
} guard_access;

/* Copies `image`, of which the `size` bytes at `origin` are the buffer. The buffer starts at a
   multiple of `alignment`. If `size` is such a multiple too, its end lies against a guard page;
   otherwise that cannot be, and its start does. NULL, with errno set, if there is no room. */
guard_pages *guard_pages_new(const void *image, size_t image_size, size_t origin, size_t size,
                             size_t alignment);
void guard_pages_free(guard_pages *self);

void *guard_pages_buffer(const guard_pages *self);

/* Ends the watch, and returns the whole image as it is now. */
const unsigned char *guard_pages_lift(guard_pages *self);

guard_access guard_pages_access(const guard_pages *self, guard_side side);
