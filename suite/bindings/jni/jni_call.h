/* Turns a function's arguments into Java's, and calls JOCLBlast's method of that name. */
#pragma once

#include "caller.h"

/* Loads the classes, once the JVM has started. */
bool jni_call_prepare(GError **error);

/* `has` and `call` of caller.h. */
bool jni_call_has(const function *called);
call_result jni_call(const function *called, const call_value *values, const blas_case *call);
