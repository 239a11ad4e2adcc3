/* The JVM of this process, and JOCLBlast in it. */
#pragma once

#include "../direct/convention.h"
#include "caller.h"

#include <jni.h>

bool jvm_start(const json_t *setup, GError **error);
void jvm_stop(void);

/* Opens a frame for local references in the calling thread, which jvm_leave closes. */
JNIEnv *jvm_enter(void);
void jvm_leave(JNIEnv *env);

/* Clears a pending exception and describes it with its causes; NULL if there is none. */
char *jvm_take_exception(JNIEnv *env);

/* Whether an exception was pending; it is cleared. */
bool jvm_threw(JNIEnv *env);

/* The result of a method without parameters that returns an object, or NULL if it throws. */
jobject jvm_get(JNIEnv *env, jobject object, const char *method, const char *descriptor);

/* NULL for a null reference. */
char *jvm_string(JNIEnv *env, jstring string);

/* A class of org.jocl.blast, or NULL. */
jclass jvm_blast_class(JNIEnv *env, const char *name);

void jvm_in_threads(GThreadFunc task, void *const *contexts, size_t count);

/* Loads the classes, once the JVM has started. */
bool jni_call_prepare(GError **error);

/* `has` and `call` of caller.h, which turn the arguments into Java's. */
bool jni_call_has(const function *called);
call_result jni_call(const function *called, const call_value *values, const blas_case *call);

/* What JOCLBlast's classes declare. */
bool jni_reflect_constant(const char *type, const char *name, int *value);
char *jni_reflect_system_property(const char *name);
/* The names of org.jocl.blast.CLBlast's methods that begin with "CLBlast". */
GStrv jni_reflect_methods(void);
char *jni_reflect_string_for(const char *type, int value);

/* JOCLBlast's JNI library. */
const linkage *jni_library(void);

/* How that passes a cl_float2. If the CLBlast differs, its calls are bridged. */
scalar_convention jni_convention(void);
