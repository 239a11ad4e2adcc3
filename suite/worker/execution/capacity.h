/* Whether the device and the host can hold a case. */
#pragma once

#include "footprint.h"
#include "queue.h"

/* False, with the reason to skip the case, if not. It allocates nothing. */
bool capacity_suffices(cl_device_id device, const blas_case *call, outcome *result);
bool capacity_of_host_suffices(const blas_case *call, footprint needs, outcome *result);
