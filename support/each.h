#pragma once

#include <glib.h>

/* A loop over a GPtrArray that has no NULL in it, and that does not change meanwhile. */
#define FOR_EACH_IN(type, name, array)                                                             \
    for (type **name##_at = (type **)(array)->pdata, *name = NULL;                                 \
         name##_at && name##_at < (type **)(array)->pdata + (array)->len && (name = *name##_at);   \
         name##_at++)

/* The same over a GArray, with a pointer to each element. */
#define FOR_EACH(type, each, array)                                                                \
    for (type *each = (type *)(array)->data; each && each < (type *)(array)->data + (array)->len;  \
         each++)
