/* The devices that a scenario may use besides the one under test. */
#pragma once

#include "scenario.h"

/* Fills the scene's empty arrays from the ids that are `available`, or with NULL from PoCL's
 * virtual devices. */
void scenario_find_devices(const scene *setting, const json_t *available);
