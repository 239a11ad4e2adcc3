/* Invalid arguments, and the status or exception that each call deserves. */
#pragma once

#include "binding.h"
#include "blas_case.h"
#include "outcome.h"

/* Makes `value`, the case's broken argument, invalid. Short buffers are the stage's business. */
void refusal_break(const blas_case *call, call_value *value);

/* Whether a kernel would touch memory far outside the guard regions if the call were accepted. */
bool refusal_is_hazardous(const blas_case *call);

/* Adds a finding unless `returned` is right. True if the call is valid and succeeded. */
bool refusal_judge(const blas_case *call, const binding *via, const call_result *returned,
                   outcome *result);

/* Adds a finding unless the call returned `status`. */
bool refusal_expect_status(const call_result *returned, int status, const char *what,
                           outcome *result);
