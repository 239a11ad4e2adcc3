/* A DLL may carry its own C runtime, which writes to the process's handles as a driver's does. */
#include "stream_hooks.h"

#include <glib.h>

bool stream_hooks_install(G_GNUC_UNUSED const char *path) {
    return false;
}
