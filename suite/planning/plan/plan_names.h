/* Checks the tests that a selection asks for by name. */
#pragma once

#include "plan.h"

/* Fails, with the tier that has it or the nearest id, unless each id or glob of the selection
   matches one of `tests` or a test of its tier that only another option leaves out. */
bool plan_check_ids(const selection *chosen, const GPtrArray *tests, GError **error);
