/* The one library that this process tests. Two copies of CLBlast would share their kernel caches.
 */
#pragma once

#include "c_header.h"
#include "channel.h"
#include "system.h"

/* Loads a file, or with NULL the system's library. It fails if that does not export the C API. */
bool library_load(const char *path, GError **error);

/* The same for a host library. Its bindings find out whether it is a BLAS. */
bool library_load_on_host(const char *path, GError **error);

/* How a host library is given a number of threads: by the function "setter", up to the "most",
   where "variable" has the usual number. Without this, library_use_threads does nothing. For 0 it
   restores that number.
 */
void library_set_up_threads(const json_t *how);
void library_use_threads(size_t count);

/* The real path of the file that was loaded. */
const char *library_path(void);

/* From the library or its dependencies; NULL if neither has it. */
void *library_symbol(const char *name);

/* The real path of the loaded file that is named like CLBlast, which for a wrapper is the library
   that it wraps; else the same as library_path. */
char *library_core_path(void);

/* The clblast_c.h that belongs to the library, or NULL if none lies beside it. */
const char *library_header_path(void);
const c_header *library_header(void);

/* "-30 (CLBlastInvalidValue)"; interned. */
const char *library_status_text(int status);
