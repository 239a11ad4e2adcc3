/* Symbols of a program that take the place of OpenCL's functions. */
#pragma once

#include "agent_protocol.h"

/* A sentence on one that this CLBlast would call; or NULL. */
char *lookalikes_describe(const call_table *table, const char *library);
