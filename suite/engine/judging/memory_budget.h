/* Keeps jobs from running more large cases at once than the host and the device can hold. */
#pragma once

#include "blas_case.h"
#include "device.h"

/* Whether a generated case is so much work for this device that a tier leaves it out. */
bool memory_budget_too_slow(const device *where, const blas_case *call);

/* Waits until the case fits, or would be the only large one. Returns what to give back. */
size_t memory_budget_take(const device *where, const blas_case *call);
void memory_budget_give_back(size_t bytes);

/* Whether the case is not too slow, and needs too little memory to take any of the budget. */
bool memory_budget_is_small(const device *where, const blas_case *call);
