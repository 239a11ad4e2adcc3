/* The enumerators and CLBlast prototypes of a C header, read at run time. */
#pragma once

#include "support.h"

typedef struct {
    /* Name to value, for each enumerator that is given one; use c_header_constant. One of a
       scoped enum of C++ is named TAG::NAME. */
    GHashTable *constants;
    /* The tag of each enum, less a final '_', to a GPtrArray of those enumerators' names. */
    GHashTable *enums;
    /* Name to parameter list, without const and spaced as in "size_t n, cl_event* event". */
    GHashTable *functions;
} c_header;

/* PREFIX/include/clblast_c.h for the nearest PREFIX above a library, or NULL. */
char *c_header_beside(const char *library);

c_header *c_header_read(const char *path, GError **error);
void c_header_free(c_header *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(c_header, c_header_free)

bool c_header_constant(const c_header *self, const char *name, int *value);
