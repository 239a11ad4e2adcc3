/* How the kernels' parameters have changed from one release of CLBlast to another. */
#pragma once

#include "kernels.h"

/* The row for `kernel_family` in the file of a tuner of any release, or NULL. */
const kernel_family *tuning_kernel_of_family(const char *family);

/* If a list with the parameters `given` is from before `kernel` had the parameter `name`, sets the
   value that selects the code of that time. False if the list is merely incomplete. */
bool tuning_older_value(const kernel_family *kernel, const char *const *given, const char *name,
                        size_t *value);
