/* The device that the Netlib API takes in a user's program, which has no other say in it. */
#pragma once

#include "device.h"

#define NETLIB_VARIABLES "CLBLAST_PLATFORM CLBLAST_DEVICE"

/* The one of `all` that those variables name. NULL if they name none. */
const device *netlib_chosen_device(const GPtrArray *all);

/* The ids of `all`, for a sentence; interned. */
const char *netlib_device_ids(const GPtrArray *all);
