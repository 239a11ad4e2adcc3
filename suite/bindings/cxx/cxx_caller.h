/* What this binding's scenarios need of its caller. */
#pragma once

#include "caller.h"
#include "module.h"

const cxx_function *cxx_retrieval(void);
const cxx_tuner *cxx_tuners(void);

call_result cxx_call(const cxx_function *called, const call_value *values);
