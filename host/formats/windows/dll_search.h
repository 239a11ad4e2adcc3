/* The standard order in which Windows looks for a DLL. */
#pragma once

#include <glib.h>

/* Every file of that name, as interned paths: in `own_folder` unless that is NULL, in the system's
   folders, in the current one, and along PATH. */
GPtrArray *dll_search(const char *name, const char *own_folder);
