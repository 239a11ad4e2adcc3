#include "jvm.h"

#include "dynamic.h"

enum { LOCAL_REFERENCES = 128, MOST_CAUSES = 4 };

static JavaVM *vm;
static GThreadFunc thread_task;

bool jvm_start(const json_t *setup, const char *folder, const char *const *options,
               GError **error) {
    const char *path = channel_text(setup, "jvm_library");
    dynamic_library *library = dynamic_open(path, DYNAMIC_GLOBAL, error);
    g_prefix_error(error, "cannot load the JVM: ");
    if (!library)
        return false;
    jint (*create)(JavaVM **, void **, void *) = NULL;
    *(void **)&create = dynamic_symbol(library, "JNI_CreateJavaVM");
    if (!create)
        return fail(error, "cannot load the JVM: %s has no JNI_CreateJavaVM", path);

    /* The JVM must leave no file behind, and the signals that end a run to us. */
    const char *always[] = {phrase("-Djava.class.path=%s", channel_text(setup, "worker_classpath")),
                            phrase("-Djava.io.tmpdir=%s", folder),
                            phrase("-XX:ErrorFile=%s/crash-%%p.log", folder),
                            "-Xrs",
                            "-XX:+UseSerialGC",
                            "-XX:-UsePerfData",
                            "-XX:-CreateCoredumpOnCrash"};
    size_t count = G_N_ELEMENTS(always) + g_strv_length((char **)options);
    g_autofree JavaVMOption *all = g_new0(JavaVMOption, count);
    for (size_t i = 0; i < count; i++)
        all[i].optionString = (char *)(i < G_N_ELEMENTS(always) ? always[i] : *options++);
    JavaVMInitArgs arguments = {JNI_VERSION_1_8, (jint)count, all, JNI_TRUE};
    void *env = NULL;
    jint status = create(&vm, &env, &arguments);
    return status == JNI_OK ||
           fail(error, "the JVM of %s did not start (JNI error %d)", path, status);
}

void jvm_stop(void) {
    (*vm)->DestroyJavaVM(vm);
}

JNIEnv *jvm_enter(void) {
    JNIEnv *env = NULL;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    (*env)->PushLocalFrame(env, LOCAL_REFERENCES);
    return env;
}

void jvm_leave(JNIEnv *env) {
    (*env)->PopLocalFrame(env, NULL);
}

bool jvm_threw(JNIEnv *env) {
    bool threw = (*env)->ExceptionCheck(env);
    if (threw)
        (*env)->ExceptionClear(env);
    return threw;
}

jobject jvm_get(JNIEnv *env, jobject object, const char *method, const char *descriptor) {
    jclass type = (*env)->GetObjectClass(env, object);
    jobject result =
        (*env)->CallObjectMethod(env, object, (*env)->GetMethodID(env, type, method, descriptor));
    bool threw = jvm_threw(env);
    (*env)->DeleteLocalRef(env, type);
    return threw ? NULL : result;
}

char *jvm_string(JNIEnv *env, jstring string) {
    if (!string)
        return NULL;
    const char *bytes = (*env)->GetStringUTFChars(env, string, NULL);
    char *copy = g_strdup(bytes);
    (*env)->ReleaseStringUTFChars(env, string, bytes);
    return copy;
}

char *jvm_take_exception(JNIEnv *env) {
    if (!(*env)->ExceptionCheck(env))
        return NULL;
    jthrowable thrown = (*env)->ExceptionOccurred(env);
    (*env)->ExceptionClear(env);
    GString *text = g_string_new(NULL);
    for (int depth = 0; thrown && depth < MOST_CAUSES; depth++) {
        g_autofree char *one =
            jvm_string(env, jvm_get(env, thrown, "toString", "()Ljava/lang/String;"));
        g_string_append_printf(text, "%s%s", depth ? "\ncaused by " : "",
                               one ? one : "an exception");
        thrown = jvm_get(env, thrown, "getCause", "()Ljava/lang/Throwable;");
    }
    return g_string_free(text, false);
}

jclass jvm_keep_class(JNIEnv *env, const char *name, GError **error) {
    jclass type = (*env)->FindClass(env, name);
    g_autofree char *exception = jvm_take_exception(env);
    return exception ? fail_null(error, "cannot load the class %s: %s", name, exception)
                     : (*env)->NewGlobalRef(env, type);
}

char *jvm_static_string(JNIEnv *env, jclass type, const char *name, const char *descriptor,
                        const jvalue *given) {
    jmethodID method = type ? (*env)->GetStaticMethodID(env, type, name, descriptor) : NULL;
    if (jvm_threw(env) || !method)
        return NULL;
    jstring result = (*env)->CallStaticObjectMethodA(env, type, method, given);
    return jvm_threw(env) ? NULL : jvm_string(env, result);
}

char *jvm_system_property(const char *name) {
    JNIEnv *env = jvm_enter();
    char *value = jvm_static_string(env, (*env)->FindClass(env, "java/lang/System"), "getProperty",
                                    "(Ljava/lang/String;)Ljava/lang/String;",
                                    &(jvalue){.l = (*env)->NewStringUTF(env, name)});
    jvm_leave(env);
    return value;
}

static void JNICALL work(G_GNUC_UNUSED JNIEnv *env, G_GNUC_UNUSED jclass type, jlong context) {
    thread_task(GSIZE_TO_POINTER(context));
}

static void call_on_each(JNIEnv *env, jclass type, const char *method, const jobject *threads,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        (*env)->CallVoidMethod(env, threads[i], (*env)->GetMethodID(env, type, method, "()V"));
        if (jvm_threw(env))
            g_error("Thread.%s failed", method);
    }
}

void jvm_in_threads(GThreadFunc task, void *const *contexts, size_t count) {
    JNIEnv *env = jvm_enter();
    jclass type = (*env)->FindClass(env, "NativeTask");
    if (jvm_threw(env))
        g_error("native-task.jar is missing from the installation");
    JNINativeMethod native = {"work", "(J)V", G_GNUC_EXTENSION(void *) work};
    (*env)->RegisterNatives(env, type, &native, 1);
    jvm_threw(env);
    thread_task = task;
    g_autofree jobject *threads = g_new(jobject, count);
    for (size_t i = 0; i < count; i++)
        threads[i] = (*env)->NewObject(env, type, (*env)->GetMethodID(env, type, "<init>", "(J)V"),
                                       (jlong)GPOINTER_TO_SIZE(contexts[i]));
    call_on_each(env, type, "start", threads, count);
    call_on_each(env, type, "join", threads, count);
    jvm_leave(env);
}
