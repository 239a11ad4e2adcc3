/* JOCLBlast in the JVM of this process. */
#pragma once

#include "../direct/convention.h"
#include "../jvm/jvm.h"
#include "caller.h"

/* A class of org.jocl.blast, or NULL. */
jclass jni_reflect_class(JNIEnv *env, const char *name);

/* Loads the classes, once the JVM has started. */
bool jni_call_prepare(GError **error);

/* `has` and `call` of caller.h, which turn the arguments into Java's. */
bool jni_call_has(const function *called);
call_result jni_call(const function *called, const call_value *values, const blas_case *call);

/* What JOCLBlast's classes declare. */
bool jni_reflect_constant(const char *type, const char *name, int *value);
/* The names of org.jocl.blast.CLBlast's methods that begin with "CLBlast". */
GStrv jni_reflect_methods(void);
char *jni_reflect_string_for(const char *type, int value);

/* JOCLBlast's JNI library. */
const linkage *jni_library(void);

/* How that passes a cl_float2. If the CLBlast differs, its calls are bridged. */
scalar_convention jni_convention(void);
