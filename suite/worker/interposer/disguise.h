/* Answers the queries by which CLBlast tells devices apart, as another device would. The library
   then picks that device's parameters and its vendor's paths through the kernels. Limits and
   arithmetic stay those of the real device. */
#pragma once

#include "identity.h"

#include <CL/cl.h>

/* For this one device, and for the rest of the process. Unless `with_shuffles`, the kernels take
   their portable path where that device would shuffle registers. */
void disguise_put_on(cl_device_id device, const identity *who, bool with_shuffles);
bool disguise_is_on(void);

/* clGetDeviceInfo, with the real device's answer. */
cl_int disguise_true_info(cl_device_id device, cl_device_info which, size_t room, void *value,
                          size_t *size);

/* The source to compile in place of this one, of the same length; or NULL. */
char *disguise_adapt_source(const char *source, size_t length);
