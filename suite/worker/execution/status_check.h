/* Invalid arguments, and the status or exception that each call deserves. */
#pragma once

#include "blas_case.h"
#include "caller.h"
#include "outcome.h"

/* Makes `value`, the case's broken argument, invalid. A staged call shortens buffers itself. */
void status_break_argument(const blas_case *call, call_value *value);

/* Whether a kernel would touch memory far outside the guard regions if the call were accepted. */
bool status_call_is_hazardous(const blas_case *call);

/* Adds a finding unless `returned` is right. True if the call is valid and succeeded. */
bool status_judge(const blas_case *call, const binding_caller *via, const call_result *returned,
                  outcome *result);

/* Adds a finding unless the call returned `status`. */
bool status_expect(const call_result *returned, int status, const char *what, outcome *result);
