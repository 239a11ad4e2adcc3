/* The devices of the library's database whose parameters meet a defect's condition. */
#pragma once

#include "device_run.h"

/* The precisions for each such device. NULL if they are the same for all devices, if the database
 * cannot be read, or if `run` is NULL. */
json_t *affected_devices(const device_run *run, const defect *known);

void affected_devices_print(FILE *out, const device_run *run, const defect *known);
