#include "turn.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { PAUSE_MICROSECONDS = 200, LONGEST_WAIT_MICROSECONDS = 500000 };

/* The turn is a folder's existence. Each run gives its workers a temporary folder of their own. */
static _Thread_local char *held;

void turn_take(void) {
    char *path = g_build_filename(g_get_tmp_dir(), "clblast-conform-turn", NULL);
    gint64 end = g_get_monotonic_time() + LONGEST_WAIT_MICROSECONDS;
    while (g_mkdir(path, 0700) != 0 && errno == EEXIST && g_get_monotonic_time() < end)
        g_usleep(PAUSE_MICROSECONDS);
    held = path;
}

void turn_give_up(void) {
    g_autofree char *path = g_steal_pointer(&held);
    if (path)
        g_rmdir(path);
}
