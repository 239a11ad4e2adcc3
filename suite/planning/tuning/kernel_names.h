/* The names under which CLBlast launches kernels. */
#pragma once

#include <stdbool.h>

/* Of every release up to 1.7.0, ending in NULL. */
extern const char *const kernel_names[];

/* False for one that a program holds and no routine uses. */
bool kernel_can_be_launched(const char *name);
