/* Where this machine's dynamic loader would find a library. Results are interned. */
#pragma once

#include "native_file.h"

/* The file for a SONAME or path, or NULL. `asker`, read from `asker_path`, adds its run paths; both
   may be NULL. Like the loader, it passes over files of another architecture. */
const char *host_library_find(const char *name, const native_file *asker, const char *asker_path);

/* Whether the system vouches for a library that another needs, so that there is no file to examine.
 */
bool host_library_is_built_in(const char *name);

/* An installed file of the same library under another number, or NULL. */
const char *host_library_neighbour(const char *name);
