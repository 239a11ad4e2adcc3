/* Why the dynamic loader gave up on one of the program's processes. */
#pragma once

#include "agent_protocol.h"

/* Without a full stop; NULL if it did so on none. With `lazily`, a symbol that was missing only at
   its first use counts too. */
char *no_start_reason(const call_table *table, bool lazily);
