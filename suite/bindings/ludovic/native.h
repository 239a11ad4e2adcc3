/* Makes JNIBLAS call the library under test, and proves that it does. */
#pragma once

#include "../jvm/jvm.h"

/* Fails, with the reason, unless the library's Fortran interface is the one that JNIBLAS was
   compiled for. `setup` is the worker's. */
bool native_check_library(const json_t *setup, GError **error);

/* Comes before the class is loaded. */
bool native_choose_library(JNIEnv *env, GError **error);

/* Comes after that. It returns the files that the calls go to, and fails if any call would miss the
   library. */
char *native_verify(GError **error);
