/* Shared libraries: loading them, and asking the dynamic loader what lies where. */
#pragma once

#include "support.h"

typedef struct dynamic_library dynamic_library;

enum {
    DYNAMIC_LAZY = 1,   /* functions are bound at their first call */
    DYNAMIC_GLOBAL = 2, /* libraries that are loaded later bind to it */
    DYNAMIC_LOADED = 4, /* only if it is loaded already */
};

/* Libraries are never unloaded. On failure the message is the loader's own. */
dynamic_library *dynamic_open(const char *path, unsigned flags, GError **error);

/* From the library or its dependencies; NULL if none has it. */
void *dynamic_symbol(dynamic_library *self, const char *name);

/* The definition that this program's own calls get; NULL if there is none. */
void *dynamic_first_symbol(const char *name);

/* The definition that this program's own one of that name hides. */
void *dynamic_next_symbol(const char *name);

/* The real path of its file. */
char *dynamic_path(dynamic_library *self);

/* Where an offset in its file lies in memory. */
void *dynamic_address(dynamic_library *self, size_t offset);

/* The real path of the file that holds an address, or NULL. */
char *dynamic_file_of(const void *address);

/* On Linux only: the name of the symbol at an address, or NULL. */
const char *dynamic_name_of(const void *address);

/* The paths by which the libraries of this process were loaded, in that order. */
GStrv dynamic_loaded_files(void);

/* Calls `visit` with each writable stretch of memory of the library that has that real path. */
typedef void dynamic_visitor(const unsigned char *start, size_t size, void *context);
void dynamic_visit_data(const char *path, dynamic_visitor *visit, void *context);

/* Lets the program write to a slot that the loader has filled and perhaps made read-only. */
bool dynamic_unprotect(void *slot);
