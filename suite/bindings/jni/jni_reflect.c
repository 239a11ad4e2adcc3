#include "joclblast.h"

jclass jni_reflect_class(JNIEnv *env, const char *name) {
    jclass type = (*env)->FindClass(env, phrase("org/jocl/blast/%s", name));
    return jvm_threw(env) ? NULL : type;
}

bool jni_reflect_constant(const char *type, const char *name, int *value) {
    JNIEnv *env = jvm_enter();
    jclass holder = jni_reflect_class(env, type);
    jfieldID field = holder ? (*env)->GetStaticFieldID(env, holder, name, "I") : NULL;
    bool found = !jvm_threw(env) && field;
    if (found)
        *value = (*env)->GetStaticIntField(env, holder, field);
    jvm_leave(env);
    return found;
}

char *jni_reflect_string_for(const char *type, int value) {
    JNIEnv *env = jvm_enter();
    char *name = jvm_static_string(env, jni_reflect_class(env, type), "stringFor",
                                   "(I)Ljava/lang/String;", &(jvalue){.i = value});
    jvm_leave(env);
    return name;
}

GStrv jni_reflect_methods(void) {
    JNIEnv *env = jvm_enter();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    jclass holder = jni_reflect_class(env, "CLBlast");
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
