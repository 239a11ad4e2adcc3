/* The JVM of this process, for the other files of this folder. */
#pragma once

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
