#include "turn.h"

#include "files.h"

static GMutex lock;
static FILE *shared;
static enum { IDLE, WAITING, BEGUN, LASTING } state;

void turn_join(const char *path) {
    shared = files_open(path, "w");
}

bool turn_is_joined(void) {
    return shared != NULL;
}

void turn_take(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!shared || state != IDLE)
        return;
    state = WAITING;
    g_mutex_unlock(&lock);
    files_lock(shared);
    g_mutex_lock(&lock);
    state = BEGUN;
}

static void end_if_begun(void) {
    if (state < BEGUN)
        return;
    files_unlock(shared);
    state = IDLE;
}

void turn_end(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    end_if_begun();
}

bool turn_watch(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (state == BEGUN)
        state = LASTING;
    else
        end_if_begun();
    return state == WAITING;
}
