#include "guard_pages.h"

#include "fault_filter.h"

#include <errno.h>
#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A kernel that runs past a matrix does so by whole columns. The reach costs only addresses. */
enum { REACH_BYTES = 16 << 20, MOST_BUFFERS = 256 };

/* A mapping for a buffer of up to this size serves the next one too, which spares the system a page
   fault for each 4 KiB. */
enum { KEPT_BYTES = 1 << 20 };

typedef struct {
    unsigned char *start;
    size_t size;
    _Atomic(unsigned char *) first_access, first_write;
} guard;

struct guard_pages {
    atomic_bool in_use;
    /* Not 0 while the guards are watched, and never the same twice. */
    atomic_ulong serial;
    guard guards[GUARD_SIDES];
    unsigned char *image, *buffer;
    size_t image_size;
    /* Both guards and what lies between them; NULL if the slot has no mapping. */
    unsigned char *mapping;
    size_t mapping_size;
    bool reusable, watched;
};

/* A signal handler searches these, so they are never freed. */
static guard_pages slots[MOST_BUFFERS];

static void keep_first(_Atomic(unsigned char *) *slot, unsigned char *address) {
    unsigned char *none = NULL;
    atomic_compare_exchange_strong(slot, &none, address);
}

/* No portable field tells a write from a read. So the guard first becomes readable, and an access
   that faults again is a write. */
static bool allow(guard *hit, unsigned long serial, unsigned char *address) {
    static _Thread_local unsigned long last_serial;
    static _Thread_local unsigned char *last_address;
    bool again = last_serial == serial && last_address == address;
    last_serial = serial;
    last_address = address;
    keep_first(again ? &hit->first_write : &hit->first_access, address);
    return mprotect(hit->start, hit->size, hit->first_write ? PROT_READ | PROT_WRITE : PROT_READ) ==
           0;
}

static bool take_fault(void *address) {
    for (guard_pages *each = slots; each < slots + MOST_BUFFERS; each++) {
        unsigned long serial = each->serial;
        for (guard *side = each->guards; serial && side < each->guards + GUARD_SIDES; side++)
            if ((uintptr_t)address - (uintptr_t)side->start < side->size)
                return allow(side, serial, address);
    }
    return false;
}

static guard_pages *claim_slot(void) {
    for (guard_pages *each = slots; each < slots + MOST_BUFFERS; each++)
        if (!atomic_exchange(&each->in_use, true))
            return each;
    errno = ENOMEM;
    return NULL;
}

static size_t whole_pages(size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (size + page - 1) / page * page;
}

static bool protect_guards(guard_pages *self, bool watched) {
    bool done = true;
    for (const guard *side = self->guards; side < self->guards + GUARD_SIDES; side++)
        done &=
            mprotect(side->start, side->size, watched ? PROT_NONE : PROT_READ | PROT_WRITE) == 0;
    self->watched = watched || !done;
    return done;
}

static void unmap(guard_pages *self) {
    if (self->mapping)
        munmap(self->mapping, self->mapping_size);
    self->mapping = NULL;
}

/* The mapping is then writable, and all zeros. */
static bool provide_mapping(guard_pages *self, size_t reach, size_t middle) {
    self->reusable = reach == REACH_BYTES && middle <= KEPT_BYTES;
    if (self->reusable && self->mapping)
        return true;
    unmap(self);
    self->mapping_size = 2 * reach + MAX(middle, KEPT_BYTES);
    void *start = mmap(NULL, self->mapping_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return false;
    /* One touched byte would otherwise have the system clear a huge page. */
    madvise(start, self->mapping_size, MADV_NOHUGEPAGE);
    self->mapping = start;
    return true;
}

guard_pages *guard_pages_new(const void *image, size_t image_size, size_t origin, size_t size,
                             size_t alignment) {
    static atomic_ulong serials;
    guard_pages *self = claim_slot();
    if (!self)
        return NULL;
    size_t reach = whole_pages(MAX(image_size - size, REACH_BYTES)), middle = whole_pages(size);
    if (!provide_mapping(self, reach, middle)) {
        self->in_use = false;
        return NULL;
    }
    unsigned char *first = self->mapping + reach;
    self->guards[GUARD_BEFORE] = (guard){.start = self->mapping, .size = reach};
    self->guards[GUARD_AFTER] =
        (guard){.start = first + middle, .size = self->mapping_size - reach - middle};
    self->buffer = first + (size % alignment == 0 ? middle - size : 0);
    self->image = memcpy(self->buffer - origin, image, image_size);
    self->image_size = image_size;
    if (!protect_guards(self, true)) {
        guard_pages_free(self);
        return NULL;
    }
    fault_filter_install(take_fault);
    self->serial = ++serials;
    return self;
}

/* What a stray access finds must not depend on the cases before it. So a mapping is kept only if
   the changed part is known, which is then cleared. */
void guard_pages_free(guard_pages *self) {
    const guard *before = &self->guards[GUARD_BEFORE], *after = &self->guards[GUARD_AFTER];
    self->serial = 0;
    if (self->reusable && !self->watched && !before->first_access && !after->first_access) {
        unsigned char *low = MIN(self->image, before->start + before->size),
                      *high = MAX(self->image + self->image_size, after->start);
        memset(low, 0, (size_t)(high - low));
    } else {
        unmap(self);
    }
    self->in_use = false;
}

void *guard_pages_buffer(const guard_pages *self) {
    return self->buffer;
}

const unsigned char *guard_pages_lift(guard_pages *self) {
    protect_guards(self, false);
    return self->image;
}

guard_access guard_pages_access(const guard_pages *self, guard_side side) {
    const unsigned char *written = self->guards[side].first_write,
                        *address = written ? written : self->guards[side].first_access;
    if (!address)
        return (guard_access){0};
    return (guard_access){
        .touched = true, .written = written != NULL, .position = address - self->buffer};
}
