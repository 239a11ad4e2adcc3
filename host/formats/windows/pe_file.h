/* What a DLL of either width exports and imports, read from its file without running it. */
#pragma once

#include "link_table.h"

/* `architecture` is spelt as in native_file.h. `needs` gets the interned name of each DLL that it
   imports from. Either may be NULL. */
link_table *pe_file_read(const char *path, const char **architecture, GPtrArray *needs,
                         GError **error);
