/* Why a program was not seen to call CLBlast. */
#pragma once

#include "agent_protocol.h"

char *no_calls_reason(const call_table *table, const char *program, bool failed);
