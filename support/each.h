#pragma once

#include <glib.h>

/* A loop over a GPtrArray that has no NULL in it, and that does not change meanwhile. */
#define FOR_EACH_IN(type, name, array)                                                             \
    for (type **name##_at = (type **)(array)->pdata, *name = NULL;                                 \
         name##_at && name##_at < (type **)(array)->pdata + (array)->len && (name = *name##_at);   \
         name##_at++)
