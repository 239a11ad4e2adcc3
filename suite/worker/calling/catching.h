/* Calls that may throw a C++ exception. The part in C++ is a module, which a build without a C++
   compiler lacks. */
#pragma once

#include "dynamic.h"

/* Loads a module of this build from the folder `home`, or says that it takes a C++ compiler. */
dynamic_library *catching_load_module(const char *home, const char *name, GError **error);

bool catching_prepare(const char *home, GError **error);

/* NULL if the task returned. Otherwise what it threw, as "TYPE: MESSAGE", for g_free. */
char *catching_run(void (*task)(void *), void *context);
