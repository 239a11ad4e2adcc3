#include "jvm.h"

bool jni_reflect_constant(const char *type, const char *name, int *value) {
    JNIEnv *env = jvm_enter();
    jclass holder = jvm_blast_class(env, type);
    jfieldID field = holder ? (*env)->GetStaticFieldID(env, holder, name, "I") : NULL;
    bool found = !jvm_threw(env) && field;
    if (found)
        *value = (*env)->GetStaticIntField(env, holder, field);
    jvm_leave(env);
    return found;
}

static char *static_string(JNIEnv *env, jclass type, const char *name, const char *descriptor,
                           jvalue given) {
    jmethodID method = type ? (*env)->GetStaticMethodID(env, type, name, descriptor) : NULL;
    if (jvm_threw(env) || !method)
        return NULL;
    jstring result = (*env)->CallStaticObjectMethodA(env, type, method, &given);
    return jvm_threw(env) ? NULL : jvm_string(env, result);
}

char *jni_reflect_system_property(const char *name) {
    JNIEnv *env = jvm_enter();
    char *value = static_string(env, (*env)->FindClass(env, "java/lang/System"), "getProperty",
                                "(Ljava/lang/String;)Ljava/lang/String;",
                                (jvalue){.l = (*env)->NewStringUTF(env, name)});
    jvm_leave(env);
    return value;
}

char *jni_reflect_string_for(const char *type, int value) {
    JNIEnv *env = jvm_enter();
    char *name = static_string(env, jvm_blast_class(env, type), "stringFor",
                               "(I)Ljava/lang/String;", (jvalue){.i = value});
    jvm_leave(env);
    return name;
}

GStrv jni_reflect_methods(void) {
    JNIEnv *env = jvm_enter();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    jclass holder = jvm_blast_class(env, "CLBlast");
    jobjectArray members =
        holder ? jvm_get(env, holder, "getDeclaredMethods", "()[Ljava/lang/reflect/Method;") : NULL;
    for (jsize i = 0; members && i < (*env)->GetArrayLength(env, members); i++) {
        jvm_enter();
        jobject member = (*env)->GetObjectArrayElement(env, members, i);
        jvm_threw(env);
        g_autofree char *name =
            jvm_string(env, jvm_get(env, member, "getName", "()Ljava/lang/String;"));
        if (g_str_has_prefix(name, "CLBlast"))
            g_strv_builder_add(names, name);
        jvm_leave(env);
    }
    jvm_leave(env);
    return g_strv_builder_end(names);
}
