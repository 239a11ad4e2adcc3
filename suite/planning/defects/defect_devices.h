/* A few devices of a database that between them show a defect in all its forms. */
#pragma once

#include "defects.h"
#include "device_database.h"

typedef struct {
    identity who;
    GPtrArray *functions; /* those in which it adds something to the devices before it */
} chosen_device;

/* Whether the real device can run the function with these parameters. */
typedef bool device_filter(const function *called, const device_parameters *own,
                           const void *context);

/* An array of chosen_device. Each function that any device exposes to the defect comes with each
   parameter of the condition at 0, at 1 and above, and with each mirrored pair in each order, as
   far as devices have that. What `covered` has is not sought; it may be NULL. */
GArray *defect_devices_choose(const defect *known, const device_database *database,
                              const device_parameters *covered, device_filter *can_run,
                              const void *context);
