/* A fault of a JNI library. The stand-in runs inside the native method, so it can commit it. */
#include "stand_in.h"

#include <jni.h>

/* NULL in a process without a JVM. */
static JNIEnv *java(void) {
    JavaVM *vm = NULL;
    void *env = NULL;
    __typeof__(&JNI_GetCreatedJavaVMs) list = NULL;
    *(void **)&list = dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs");
    if (list && list(&vm, 1, &(jsize){0}) == JNI_OK && vm)
        (*vm)->GetEnv(vm, &env, JNI_VERSION_1_8);
    return env;
}

CLBlastStatusCode CLBlastZaxpy(size_t n, cl_double2 alpha, VECTOR(x), VECTOR(y), QUEUE) {
    JNIEnv *env = fault_is("calls_with_exception_pending") ? java() : NULL;
    if (env) {
        (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/Error"), "planted");
        (*env)->NewIntArray(env, 1);
        (*env)->ExceptionClear(env);
    }
    return REAL(CLBlastZaxpy)(n, alpha, PASS_VECTOR(x), PASS_VECTOR(y), queue, event);
}
