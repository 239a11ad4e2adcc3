/* The functions that agents hook: those of clblast_c.h in their order, and then those that only the
   C++ API has. */
#pragma once

#include "agent_protocol.h"

void hooked_functions_describe(call_table *table);

/* As a test's id has it, and as a program spells it; interned. */
const char *hooked_function_name(uint32_t position);
const char *hooked_function_symbol(uint32_t position);
