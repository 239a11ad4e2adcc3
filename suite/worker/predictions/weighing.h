/* Judges the results of a call, and finds out which predictions explain what is wrong with them. */
#pragma once

#include "outcome.h"
#include "problem.h"

/* As judge_images, with findings in `result`, which must have the call's kernels and parameters.
   Its findings from `first` on are of this call. Those that are stray writes get their explanations
   too. */
void weighing_judge(problem *task, unsigned char *const *images, bool computed, guint first,
                    outcome *result);
