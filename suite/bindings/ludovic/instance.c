#include "instance.h"

#include "arrays.h"
#include "implementations.h"
#include "methods.h"

/* What differs between the two precisions. */
typedef struct {
    const char *letter, *box_name;
    jclass box;
    jmethodID new_box;
    jfieldID value;
} real_type;

static real_type floats = {"F", "org/netlib/util/floatW"},
                 doubles = {"D", "org/netlib/util/doubleW"};
static jobject instance;
/* For each function of the whole table, the overloads without offsets and with them. */
static jmethodID (*overloads)[2];

static const real_type *type_of(const function *called) {
    return called->precision->component_size == sizeof(jdouble) ? &doubles : &floats;
}

static char *descriptor_of(const function *called, bool with_offsets) {
    const real_type *real = type_of(called);
    const char *const spellings[] = {[PASS_NOTHING] = "",
                                     [PASS_LETTER] = "Ljava/lang/String;",
                                     [PASS_INT] = "I",
                                     [PASS_REAL] = real->letter,
                                     [PASS_ARRAY] = phrase("[%s", real->letter),
                                     [PASS_OFFSET] = with_offsets ? "I" : "",
                                     [PASS_ELEMENT] = real->letter,
                                     [PASS_BOX] = phrase("L%s;", real->box_name),
                                     [PASS_RESULT] = ""};
    GString *text = g_string_new("(");
    for (size_t i = 0; i < called->argument_count; i++)
        g_string_append(text, spellings[methods_passing(called, &called->arguments[i])]);
    const parameter *result = case_single_result(called);
    g_string_append_printf(text, ")%s", !result ? "V" : result->kind == INDEX ? "I" : real->letter);
    return g_string_free(text, false);
}

static void find_methods(JNIEnv *env, jclass type) {
    overloads = g_malloc0_n(function_whole_table()->len, sizeof *overloads);
    FOR_EACH (const function, called, function_whole_table()) {
        for (int with_offsets = 0; methods_include(called) && with_offsets < 2; with_offsets++) {
            g_autofree char *descriptor = descriptor_of(called, with_offsets);
            overloads[function_position(called)][with_offsets] =
                (*env)->GetMethodID(env, type, called->name, descriptor);
            jvm_threw(env);
        }
    }
}

static bool find_box(JNIEnv *env, real_type *self, GError **error) {
    self->box = jvm_keep_class(env, self->box_name, error);
    if (!self->box)
        return false;
    self->new_box = (*env)->GetMethodID(env, self->box, "<init>", phrase("(%s)V", self->letter));
    self->value = self->new_box ? (*env)->GetFieldID(env, self->box, "val", self->letter) : NULL;
    g_autofree char *exception = jvm_take_exception(env);
    return !exception || fail(error, "%s is not the class of F2J: %s", self->box_name, exception);
}

/* The public getInstance chooses among the classes. Each has one of its own, whose declared type
   depends on the class and the release. */
static jobject get_instance(JNIEnv *env, jclass type) {
    static const char *const declared[] = {"JavaBLAS", "NativeBLAS", "BLAS"};
    for (size_t i = 0; i < G_N_ELEMENTS(declared); i++) {
        jmethodID getter = (*env)->GetStaticMethodID(
            env, type, "getInstance", phrase("()L" LUDOVIC_PACKAGE "%s;", declared[i]));
        if (!jvm_threw(env))
            return (*env)->CallStaticObjectMethod(env, type, getter);
    }
    return NULL;
}

bool instance_open(JNIEnv *env, const char *class, GError **error) {
    jclass type = jvm_keep_class(env, phrase(LUDOVIC_PACKAGE "%s", class), error);
    if (!type || !find_box(env, &floats, error) || !find_box(env, &doubles, error))
        return false;
    jobject got = get_instance(env, type);
    g_autofree char *exception = jvm_take_exception(env);
    if (!got || !(*env)->IsInstanceOf(env, got, type))
        return fail(error, "%s.getInstance() gives no %s%s%s", class, class, exception ? ": " : "",
                    text_or(exception, ""));
    instance = (*env)->NewGlobalRef(env, got);
    find_methods(env, type);
    return true;
}

bool instance_has(const function *called) {
    const jmethodID *both = overloads[function_position(called)];
    return both[false] && both[true];
}

typedef struct {
    JNIEnv *env;
    const blas_case *call;
    const call_value *values;
    call_arrays arrays;
    jobject boxes[MAX_ARGUMENTS];
} pending_call;

static jvalue real_at(const pending_call *self, const void *numbers, size_t index) {
    return self->arrays.doubles ? (jvalue){.d = ((const double *)numbers)[index]}
                                : (jvalue){.f = ((const float *)numbers)[index]};
}

/* The argument after an operand is its offset. */
static jvalue to_java(pending_call *self, size_t position) {
    JNIEnv *env = self->env;
    const function *called = self->call->function;
    const call_value *value = &self->values[position];
    if (value->absent)
        return (jvalue){.l = NULL};
    switch (methods_passing(called, &called->arguments[position])) {
    case PASS_LETTER:
        return (jvalue){.l = (*env)->NewStringUTF(
                            env, methods_letter(self->call, &called->arguments[position]))};
    case PASS_REAL:
        return real_at(self, value->pointer, 0);
    case PASS_ARRAY:
        return (jvalue){.l = arrays_add(&self->arrays, env, value)};
    case PASS_ELEMENT:
        return real_at(self, value->pointer, value[1].integer);
    case PASS_BOX: {
        jvalue content = real_at(self, value->pointer, value[1].integer);
        self->boxes[position] =
            (*env)->NewObjectA(env, type_of(called)->box, type_of(called)->new_box, &content);
        return (jvalue){.l = self->boxes[position]};
    }
    default:
        return (jvalue){.i = (jint)value->integer};
    }
}

static jvalue invoke(const pending_call *self, jmethodID method, const jvalue *passed) {
    JNIEnv *env = self->env;
    const parameter *result = case_single_result(self->call->function);
    jvalue returned = {0};
    if (!result)
        (*env)->CallVoidMethodA(env, instance, method, passed);
    else if (result->kind == INDEX)
        returned.i = (*env)->CallIntMethodA(env, instance, method, passed);
    else if (self->arrays.doubles)
        returned.d = (*env)->CallDoubleMethodA(env, instance, method, passed);
    else
        returned.f = (*env)->CallFloatMethodA(env, instance, method, passed);
    return returned;
}

/* No conversion touches it, so that a signalling NaN stays what it was. */
static void store_real(const pending_call *self, const call_value *operand, jvalue number) {
    if (self->arrays.doubles)
        ((double *)operand->pointer)[operand[1].integer] = number.d;
    else
        ((float *)operand->pointer)[operand[1].integer] = number.f;
}

/* `returned` is NULL after an exception. The position in an empty vector is -1 here, and 0 in
 * CBLAS. */
static void store_numbers(const pending_call *self, const jvalue *returned) {
    JNIEnv *env = self->env;
    const function *called = self->call->function;
    for (size_t i = 0; i < called->argument_count; i++) {
        const call_value *operand = &self->values[i];
        jobject box = self->boxes[i];
        jfieldID field = type_of(called)->value;
        if (box)
            store_real(self, operand,
                       self->arrays.doubles
                           ? (jvalue){.d = (*env)->GetDoubleField(env, box, field)}
                           : (jvalue){.f = (*env)->GetFloatField(env, box, field)});
        if (!returned || methods_passing(called, &called->arguments[i]) != PASS_RESULT)
            continue;
        if (called->arguments[i].parameter->kind == INDEX)
            ((jint *)operand->pointer)[operand[1].integer] = returned->i + (self->call->empty != 0);
        else
            store_real(self, operand, *returned);
    }
}

call_result instance_call(const function *called, const call_value *values, const blas_case *call) {
    pending_call self = {jvm_enter(), call, values, {.doubles = type_of(called) == &doubles}};
    bool with_offsets = methods_need_offsets(call);
    jvalue passed[MAX_ARGUMENTS] = {{0}};
    for (size_t i = 0, count = 0; i < called->argument_count; i++)
        if (methods_take(call, &called->arguments[i]))
            passed[count++] = to_java(&self, i);
    arrays_begin_call(&self.arrays);
    jvalue returned = invoke(&self, overloads[function_position(called)][with_offsets], passed);
    call_result result = {.exception = jvm_take_exception(self.env)};
    arrays_end_call(&self.arrays, self.env);
    store_numbers(&self, result.exception ? NULL : &returned);
    jvm_leave(self.env);
    return result;
}
