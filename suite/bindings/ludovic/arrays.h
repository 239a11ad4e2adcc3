/* The Java arrays that stand for the worker's own during one call. */
#pragma once

#include "../jvm/jvm.h"
#include "call_value.h"
#include "function.h"

typedef struct {
    bool doubles;
    size_t count;
    struct array_pair {
        jarray java;
        void *host;
        jsize length;
    } pairs[MAX_OPERANDS];
} call_arrays;

/* A copy of the array in the JVM. Operands that share one get the same object. */
jarray arrays_add(call_arrays *self, JNIEnv *env, const call_value *value);

/* These surround the call. The second copies every array back, inputs too. */
void arrays_begin_call(const call_arrays *self);
void arrays_end_call(const call_arrays *self, JNIEnv *env);

/* From now on, native code that asks for the memory of such an array gets the worker's. An access
   outside it then meets the guards, where in Java's heap it would damage some object unseen. */
bool arrays_lend_to_native_code(JNIEnv *env, GError **error);
