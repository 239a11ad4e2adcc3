/* The JVM of this process. */
#pragma once

#include "channel.h"

#include <jni.h>

/* Starts the "jvm_library" of the set-up, with its "worker_classpath". Whatever files it writes go
   to `folder`. `options` end in NULL. */
bool jvm_start(const json_t *setup, const char *folder, const char *const *options, GError **error);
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

/* A global reference to the class, whose static initialiser has then run. */
jclass jvm_keep_class(JNIEnv *env, const char *name, GError **error);

/* The result of a static method that returns a string; NULL if there is none, or it throws. */
char *jvm_static_string(JNIEnv *env, jclass type, const char *name, const char *descriptor,
                        const jvalue *given);

char *jvm_system_property(const char *name);

/* `in_threads` of caller.h. */
void jvm_in_threads(GThreadFunc task, void *const *contexts, size_t count);
