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
enum { REACH_BYTES = 16 << 20, MOST_BUFFERS = 128 };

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
    size_t size;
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

static size_t mapped_size(const guard_pages *self) {
    return self->guards[GUARD_BEFORE].size + whole_pages(self->size) +
           self->guards[GUARD_AFTER].size;
}

static bool protect_guards(const guard_pages *self, int protection) {
    bool done = true;
    for (const guard *side = self->guards; side < self->guards + GUARD_SIDES; side++)
        done &= mprotect(side->start, side->size, protection) == 0;
    return done;
}

guard_pages *guard_pages_new(const void *image, size_t image_size, size_t origin, size_t size,
                             size_t alignment) {
    static atomic_ulong serials;
    guard_pages *self = claim_slot();
    if (!self)
        return NULL;
    size_t reach = whole_pages(MAX(image_size - size, REACH_BYTES)), middle = whole_pages(size);
    unsigned char *start = mmap(NULL, 2 * reach + middle, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
        self->in_use = false;
        return NULL;
    }
    /* One touched byte would otherwise have the system clear a huge page. */
    madvise(start, 2 * reach + middle, MADV_NOHUGEPAGE);
    self->guards[GUARD_BEFORE] = (guard){.start = start, .size = reach};
    self->guards[GUARD_AFTER] = (guard){.start = start + reach + middle, .size = reach};
    self->size = size;
    self->buffer = start + reach + (size % alignment == 0 ? middle - size : 0);
    self->image = memcpy(self->buffer - origin, image, image_size);
    if (!protect_guards(self, PROT_NONE)) {
        guard_pages_free(self);
        return NULL;
    }
    fault_filter_install(take_fault);
    self->serial = ++serials;
    return self;
}

void guard_pages_free(guard_pages *self) {
    self->serial = 0;
    munmap(self->guards[GUARD_BEFORE].start, mapped_size(self));
    self->in_use = false;
}

void *guard_pages_buffer(const guard_pages *self) {
    return self->buffer;
}

const unsigned char *guard_pages_lift(guard_pages *self) {
    protect_guards(self, PROT_READ | PROT_WRITE);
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
