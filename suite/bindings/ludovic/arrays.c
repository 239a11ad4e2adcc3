#include "arrays.h"

#include <jvmti.h>

static _Thread_local const call_arrays *in_call;

/* JNI's functions as they were. */
static jniNativeInterface usual;

static void copy_to_java(const call_arrays *self, JNIEnv *env, const struct array_pair *pair) {
    if (self->doubles)
        (*env)->SetDoubleArrayRegion(env, pair->java, 0, pair->length, pair->host);
    else
        (*env)->SetFloatArrayRegion(env, pair->java, 0, pair->length, pair->host);
}

static void copy_to_host(const call_arrays *self, JNIEnv *env, const struct array_pair *pair) {
    if (self->doubles)
        (*env)->GetDoubleArrayRegion(env, pair->java, 0, pair->length, pair->host);
    else
        (*env)->GetFloatArrayRegion(env, pair->java, 0, pair->length, pair->host);
}

jarray arrays_add(call_arrays *self, JNIEnv *env, const call_value *value) {
    for (size_t i = 0; i < self->count; i++)
        if (self->pairs[i].host == value->pointer)
            return self->pairs[i].java;
    jsize length = (jsize)value->count;
    jarray java =
        self->doubles ? (*env)->NewDoubleArray(env, length) : (*env)->NewFloatArray(env, length);
    if (!java)
        g_error("the JVM has no room for an array of %zu numbers", value->count);
    self->pairs[self->count] = (struct array_pair){java, value->pointer, length};
    copy_to_java(self, env, &self->pairs[self->count++]);
    return java;
}

void arrays_begin_call(const call_arrays *self) {
    in_call = self;
}

void arrays_end_call(const call_arrays *self, JNIEnv *env) {
    in_call = NULL;
    for (size_t i = 0; i < self->count; i++)
        copy_to_host(self, env, &self->pairs[i]);
}

static const struct array_pair *pair_of(JNIEnv *env, jarray array) {
    for (size_t i = 0; in_call && i < in_call->count; i++)
        if ((*env)->IsSameObject(env, array, in_call->pairs[i].java))
            return &in_call->pairs[i];
    return NULL;
}

static void *JNICALL lend(JNIEnv *env, jarray array, jboolean *is_copy) {
    const struct array_pair *pair = pair_of(env, array);
    if (!pair)
        return usual.GetPrimitiveArrayCritical(env, array, is_copy);
    if (is_copy)
        *is_copy = JNI_FALSE;
    copy_to_host(in_call, env, pair);
    return pair->host;
}

/* HotSpot lends the array itself, so a write stays even if the mode is JNI_ABORT. */
static void JNICALL take_back(JNIEnv *env, jarray array, void *memory, jint mode) {
    const struct array_pair *pair = pair_of(env, array);
    if (pair)
        copy_to_java(in_call, env, pair);
    else
        usual.ReleasePrimitiveArrayCritical(env, array, memory, mode);
}

bool arrays_lend_to_native_code(JNIEnv *env, GError **error) {
    JavaVM *vm = NULL;
    jvmtiEnv *tools = NULL;
    jniNativeInterface *table = NULL;
    if ((*env)->GetJavaVM(env, &vm) != JNI_OK ||
        (*vm)->GetEnv(vm, (void **)&tools, JVMTI_VERSION_1_0) != JNI_OK ||
        (*tools)->GetJNIFunctionTable(tools, &table) != JVMTI_ERROR_NONE)
        return fail(error,
                    "this JVM has no JVMTI, without which a write past an array goes unseen");
    usual.GetPrimitiveArrayCritical = table->GetPrimitiveArrayCritical;
    usual.ReleasePrimitiveArrayCritical = table->ReleasePrimitiveArrayCritical;
    table->GetPrimitiveArrayCritical = lend;
    table->ReleasePrimitiveArrayCritical = take_back;
    jvmtiError status = (*tools)->SetJNIFunctionTable(tools, table);
    (*tools)->Deallocate(tools, (unsigned char *)table);
    return status == JVMTI_ERROR_NONE ||
           fail(error, "this JVM lets nothing watch its arrays (JVMTI error %d)", (int)status);
}
