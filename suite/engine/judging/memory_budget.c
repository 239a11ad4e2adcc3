#include "memory_budget.h"

#include "allowance.h"
#include "footprint.h"
#include "storage.h"

#include <math.h>

enum { SMALL_BYTES = 64 << 20 };

/* Multiply-adds in one call, past which a CPU device would take minutes. */
#define MOST_WORK_ON_A_CPU 0x1p31

static GMutex lock;
static GCond given_back;
static size_t taken;

bool memory_budget_too_slow(const device *where, const blas_case *call) {
    return device_is_cpu(where) && storage_work(call) > MOST_WORK_ON_A_CPU;
}

static size_t bytes_for(const device *where, const blas_case *call) {
    footprint needs = footprint_of(call, device_is_cpu(where));
    /* Twice the device's share leaves room for guards, and for the margin before a far operand. */
    return (size_t)fmax(needs.host, 2 * needs.device);
}

bool memory_budget_is_small(const device *where, const blas_case *call) {
    return bytes_for(where, call) < SMALL_BYTES && !memory_budget_too_slow(where, call);
}

size_t memory_budget_take(const device *where, const blas_case *call) {
    size_t bytes = bytes_for(where, call);
    if (bytes < SMALL_BYTES)
        return 0;
    size_t budget = MIN(allowance_memory() / 2, where->memory);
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
