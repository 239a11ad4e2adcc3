/* Tuning parameters, given to the library through CLBlastOverrideParameters. */
#pragma once

#include "caller.h"
#include "case_text.h"
#include "queue.h"

/* The arguments of the call, which point into `override`. */
void override_values(const case_override *override, cl_device_id device, const precision *type,
                     call_value *values);

/* Applies the case's overrides, which last for the process. False, with a finding or a reason to
   skip, if the device or the library does not take them. */
bool override_apply(const binding_caller *via, cl_device_id device, const blas_case *call,
                    outcome *result);

/* After the call: adds a finding unless its kernels were built as the case asks. */
void override_verify(const blas_case *call, outcome *result);

/* One call of CLBlastOverrideParameters. A refusal is a finding. */
bool override_call(const binding_caller *via, cl_device_id device, const precision *type,
                   const case_override *override, outcome *result);
