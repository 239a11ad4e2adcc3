/* Why a program gets a library from where it does. */
#pragma once

#include "support.h"

/* The libraries that every program loads first, as they are named. */
GStrv library_origin_preloaded(void);

/* A clause that names the variable or the link by which the loader comes to this path; interned.
   NULL if it is simply one of the system's. */
const char *library_origin(const char *path);
