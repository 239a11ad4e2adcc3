/* The devices that a scenario may use besides the one under test. */
#pragma once

#include "scenario.h"

/* Fills the context's empty arrays from the ids that are `available`, or with NULL from a driver's
   virtual devices. */
void scenario_find_devices(const scenario_context *setting, const json_t *available);
