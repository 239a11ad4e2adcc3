/* What an application can get wrong in a call whose options, sizes and steps are valid. */
#pragma once

#include "real_call.h"

/* False, naming the argument, if the queue or a buffer is unusable, a buffer is too small, or an
   output overlaps another operand. */
bool misuse_check(const real_call *call, GError **error);

/* False if a buffer's flags forbid what the call does with it. Most drivers do not mind. */
bool misuse_check_flags(const real_call *call, GError **error);
