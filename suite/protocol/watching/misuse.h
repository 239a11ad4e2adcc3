/* What an application can get wrong in a call whose options, sizes and steps are valid. */
#pragma once

#include "real_call.h"

/* False, naming the argument, if the queue or a buffer is unusable, a buffer is too small, or an
   output overlaps another operand. */
bool misuse_check(const real_call *call, GError **error);

/* False if a buffer's flags forbid what the call does with it. Most drivers do not mind. */
bool misuse_check_flags(const real_call *call, GError **error);

/* The same for an array that is too large for the device, on which the library has failed. */
bool misuse_check_room(const real_call *call, const seen_device *where, GError **error);

/* For an invalid call: a further sentence if another layout would make it valid, or else "". */
const char *misuse_hint_at_layout(const agent_message *message, const unsigned char *lists);
