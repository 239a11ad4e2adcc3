/* Binds a native library that wraps the C API to the CLBlast under test, and proves that it is. */
#pragma once

#include "dynamic.h"
#include "function.h"
#include "link_table.h"

typedef void any_function(void);

typedef struct {
    const char *title; /* of the wrapper, in messages */
    dynamic_library *loaded;
    char *path; /* the real one */
    link_table *symbols;
} linkage;

/* Keeps the system's CLBlast out of the process. `home` is the folder of placeholder.so. */
bool linkage_prepare(const char *home, GError **error);

/* Loads the wrapper, unless it is loaded. */
bool linkage_load(linkage *self, const char *path, GError **error);

/* False if the CLBlast lacks some imports. Binding is then lazy, so that the rest can be tested. */
bool linkage_is_eager(const linkage *self);

/* Fails unless some of the wrapper's slots are filled, and each points at the loaded CLBlast. */
bool linkage_verify(const linkage *self, GError **error);

/* The files that those slots point into, with ", " between them. */
char *linkage_called_files(const linkage *self);

/* The same for the `count` addresses, of which any may be NULL. */
char *linkage_files_of(void *const *addresses, size_t count);

/* Points the wrapper's calls of a function at `target`, and returns where they went before; NULL,
   with nothing changed, if it makes none. */
any_function *linkage_redirect(const linkage *self, const char *name, any_function *target);
