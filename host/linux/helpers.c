#include "helpers.h"

static GMutex lock;
static GSList *children;

void helpers_add(GPid child) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    children = g_slist_prepend(children, GINT_TO_POINTER(child));
}

void helpers_remove(GPid child) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    children = g_slist_remove(children, GINT_TO_POINTER(child));
}

bool helpers_have(GPid child) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return g_slist_find(children, GINT_TO_POINTER(child)) != NULL;
}
