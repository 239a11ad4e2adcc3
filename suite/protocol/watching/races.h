/* Two uses of one buffer that nothing puts in order. */
#pragma once

#include "real_call.h"

/* For a MESSAGE_UNORDERED. False, saying what must wait for what, if one of the two writes an
   element that the other uses. */
bool races_check(const agent_message *message, GError **error);
