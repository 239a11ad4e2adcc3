/* Why one call takes another time than another, as far as the interposer saw. */
#pragma once

#include "function.h"
#include "outcome.h"

/* Each outcome is the answer to REQUEST_PREPARE. Lists what the two calls did differently, with
   semicolons between; NULL if nothing. */
char *speed_cause_differences(const function *called, const outcome *before, const outcome *after);
