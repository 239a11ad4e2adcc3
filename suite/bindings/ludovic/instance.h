/* The one implementation that this process calls. */
#pragma once

#include "../jvm/jvm.h"
#include "caller.h"

/* `class` is its simple name. */
bool instance_open(JNIEnv *env, const char *class, GError **error);

/* `has` and `call` of caller.h. */
bool instance_has(const function *called);
call_result instance_call(const function *called, const call_value *values, const blas_case *call);
