/* The worker's answers about the machine and about what it has loaded. */
#pragma once

#include "channel.h"
#include "function.h"

/* The places in the request's "avoid" are listed as broken, and not asked anything. */
json_t *describe_devices(const json_t *request);

/* After worker_binding. */
json_t *describe_loaded(void);

/* The parameter list that a function's row gives it, spelt as c_header.h spells one. */
char *describe_signature(const function *called);

/* Whether a row gives a function with exactly this C name. */
bool describe_has_row(const char *symbol);
