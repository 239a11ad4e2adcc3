/* Turns a function's arguments into Java's, and calls JOCLBlast's method of that name. */
#pragma once

#include "binding.h"

/* Loads the classes, once the JVM has started. */
bool jni_call_prepare(GError **error);

/* `has` and `call` of binding.h. */
bool jni_call_has(const function *called);
call_result jni_call(const function *called, const call_value *values, bool throwing);
