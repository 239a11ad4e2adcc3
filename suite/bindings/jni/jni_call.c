#include "joclblast.h"

typedef struct {
    const char *name;
    jclass type;
    jmethodID constructor;
} wrapper;

/* JOCL's objects for OpenCL handles. C keeps ownership of what they wrap. */
static wrapper wrappers[] = {
    [ARGUMENT_BUFFER] = {"org/jocl/cl_mem"},
    [ARGUMENT_QUEUE] = {"org/jocl/cl_command_queue"},
    [ARGUMENT_EVENT] = {"org/jocl/cl_event"},
    [ARGUMENT_DEVICE] = {"org/jocl/cl_device_id"},
};
static jfieldID handle_field;
static jclass blast;
static jmethodID *methods;

static bool takes_doubles(const function *called) {
    return called->precision->component_size == sizeof(jdouble);
}

static bool is_plain_scalar(const function *called, const argument *which) {
    return which->type == ARGUMENT_SCALAR && function_scalar_components(called, which) == 1;
}

static char *descriptor_of(const function *called) {
    static const char *const fixed[] = {
        [ARGUMENT_OPTION] = "I",
        [ARGUMENT_PRECISION] = "I",
        [ARGUMENT_SIZE] = "J",
        [ARGUMENT_SIZES] = "[J",
        [ARGUMENT_SIZE_OUT] = "[J",
        [ARGUMENT_STRING] = "Ljava/lang/String;",
        [ARGUMENT_STRINGS] = "[Ljava/lang/String;",
    };
    GString *text = g_string_new("(");
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *which = &called->arguments[i];
        if (fixed[which->type])
            g_string_append(text, fixed[which->type]);
        else if (which->part == PART_SCALAR)
            g_string_append_printf(text, "%s%c", is_plain_scalar(called, which) ? "" : "[",
                                   takes_doubles(called) ? 'D' : 'F');
        else
            g_string_append_printf(text, "L%s;", wrappers[which->type].name);
    }
    return g_string_free(g_string_append(text, ")I"), false);
}

static jmethodID method_of(JNIEnv *env, const function *called) {
    /* Java has no half-precision type, so no signature could be ours. */
    if (called->precision == &precisions[PRECISION_H])
        return NULL;
    jmethodID *slot = &methods[function_position(called)], method = g_atomic_pointer_get(slot);
    if (!method) {
        g_autofree char *descriptor = descriptor_of(called);
        method = (*env)->GetStaticMethodID(env, blast, called->symbol, descriptor);
        jvm_threw(env);
        g_atomic_pointer_set(slot, method);
    }
    return method;
}

bool jni_call_has(const function *called) {
    JNIEnv *env = jvm_enter();
    bool found = method_of(env, called) != NULL;
    jvm_leave(env);
    return found;
}

static jobject wrapped(JNIEnv *env, argument_type type, const void *handle) {
    jobject object = (*env)->NewObject(env, wrappers[type].type, wrappers[type].constructor);
    (*env)->SetLongField(env, object, handle_field, (jlong)GPOINTER_TO_SIZE(handle));
    return object;
}

static jobject array_of(JNIEnv *env, const function *called, const argument *which,
                        const call_value *value) {
    jsize count = (jsize)value->count;
    jarray array = NULL;
    if (which->type == ARGUMENT_STRINGS) {
        array =
            (*env)->NewObjectArray(env, count, (*env)->FindClass(env, "java/lang/String"), NULL);
        for (jsize i = 0; i < count && !(*env)->ExceptionCheck(env); i++)
            (*env)->SetObjectArrayElement(env, array, i,
                                          (*env)->NewStringUTF(env, ((char **)value->pointer)[i]));
    } else if (which->part != PART_SCALAR) {
        array = (*env)->NewLongArray(env, count);
        (*env)->SetLongArrayRegion(env, array, 0, count, value->pointer);
    } else if (takes_doubles(called)) {
        array = (*env)->NewDoubleArray(env, count);
        (*env)->SetDoubleArrayRegion(env, array, 0, count, value->pointer);
    } else {
        array = (*env)->NewFloatArray(env, count);
        (*env)->SetFloatArrayRegion(env, array, 0, count, value->pointer);
    }
    jvm_threw(env);
    return array;
}

static jvalue to_java(JNIEnv *env, const function *called, const argument *which,
                      const call_value *value) {
    if (value->absent)
        return (jvalue){.l = NULL};
    switch (which->type) {
    case ARGUMENT_OPTION:
    case ARGUMENT_PRECISION:
        return (jvalue){.i = (jint)value->integer};
    case ARGUMENT_SIZE:
        return (jvalue){.j = (jlong)value->integer};
    case ARGUMENT_BUFFER:
    case ARGUMENT_DEVICE:
        return (jvalue){.l = wrapped(env, which->type, value->pointer)};
    case ARGUMENT_QUEUE:
    case ARGUMENT_EVENT:
        return (jvalue){.l = wrapped(env, which->type, *(void **)value->pointer)};
    case ARGUMENT_STRING:
        return (jvalue){.l = (*env)->NewStringUTF(env, value->pointer)};
    default:
        if (!is_plain_scalar(called, which))
            return (jvalue){.l = array_of(env, called, which, value)};
        return takes_doubles(called) ? (jvalue){.d = *(double *)value->pointer}
                                     : (jvalue){.f = *(float *)value->pointer};
    }
}

static void copy_back(JNIEnv *env, const argument *which, jvalue passed, const call_value *value) {
    if (value->absent)
        return;
    if (which->type == ARGUMENT_EVENT) {
        *(void **)value->pointer =
            GSIZE_TO_POINTER((*env)->GetLongField(env, passed.l, handle_field));
    } else if (which->type == ARGUMENT_SIZE_OUT) {
        (*env)->GetLongArrayRegion(env, passed.l, 0, (jsize)value->count, value->pointer);
        jvm_threw(env);
    }
}

static void set_throwing(JNIEnv *env, bool throwing) {
    (*env)->CallStaticVoidMethod(
        env, blast, (*env)->GetStaticMethodID(env, blast, "setExceptionsEnabled", "(Z)V"),
        (jboolean)throwing);
    jvm_threw(env);
}

call_result jni_call(const function *called, const call_value *values, const blas_case *call) {
    bool throwing = call && call->throwing;
    JNIEnv *env = jvm_enter();
    jvalue passed[MAX_ARGUMENTS] = {{0}};
    for (size_t i = 0; i < called->argument_count; i++)
        passed[i] = to_java(env, called, &called->arguments[i], &values[i]);
    if (throwing)
        set_throwing(env, true);
    call_result result = {(*env)->CallStaticIntMethodA(env, blast, method_of(env, called), passed)};
    result.exception = jvm_take_exception(env);
    if (throwing)
        set_throwing(env, false);
    for (size_t i = 0; i < called->argument_count; i++)
        copy_back(env, &called->arguments[i], passed[i], &values[i]);
    jvm_leave(env);
    return result;
}

static bool load_classes(JNIEnv *env, GError **error) {
    for (wrapper *each = wrappers; each < wrappers + G_N_ELEMENTS(wrappers); each++) {
        if (!each->name)
            continue;
        each->type = jvm_keep_class(env, each->name, error);
        if (!each->type)
            return false;
        each->constructor = (*env)->GetMethodID(env, each->type, "<init>", "()V");
        if (each->constructor)
            handle_field = (*env)->GetFieldID(env, each->type, "nativePointer", "J");
        g_autofree char *exception = jvm_take_exception(env);
        if (exception)
            return fail(error, "this JOCL's %s cannot wrap a handle: %s", each->name, exception);
    }
    blast = jvm_keep_class(env, "org/jocl/blast/CLBlast", error);
    return blast != NULL;
}

bool jni_call_prepare(GError **error) {
    methods = g_new0(jmethodID, function_count());
    JNIEnv *env = jvm_enter();
    bool loaded = load_classes(env, error);
    jvm_leave(env);
    return loaded;
}
