#include "memory_budget.h"

#include "storage.h"

#include <unistd.h>

/* The worker holds inputs, expected values and bounds in double precision, and three copies of each
   image. The device holds less, even with CLBlast's padded copies. */
enum { BYTES_PER_COMPONENT = 48, SMALL_BYTES = 64 << 20 };

static GMutex lock;
static GCond given_back;
static size_t taken;

size_t memory_budget_take(const device *where, const blas_case *call) {
    size_t bytes = (size_t)storage_total_elements(call) * call->function->precision->components *
                   BYTES_PER_COMPONENT;
    if (bytes < SMALL_BYTES)
        return 0;
    size_t host = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t budget = MIN(host / 2, where->memory);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    while (taken && taken + bytes > budget)
        g_cond_wait(&given_back, &lock);
    taken += bytes;
    return bytes;
}

void memory_budget_give_back(size_t bytes) {
    if (!bytes)
        return;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    taken -= bytes;
    g_cond_broadcast(&given_back);
}
