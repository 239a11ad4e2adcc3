#include "jni_binding.h"

#include "jni_call.h"
#include "jni_linkage.h"
#include "jni_reflect.h"

enum { MARKED_INCREMENT = 0x5CA1A2 };

/* Returns the convention in which it was called. */
static int find_increment(G_GNUC_UNUSED size_t n, G_GNUC_UNUSED void *x,
                          G_GNUC_UNUSED size_t x_offset, G_GNUC_UNUSED size_t x_inc,
                          G_GNUC_UNUSED void *y, G_GNUC_UNUSED size_t y_offset, uintptr_t first,
                          uintptr_t second) {
    return first != MARKED_INCREMENT && second == MARKED_INCREMENT ? ON_STACK : IN_REGISTER;
}

/* Calls Java's CAXPY with CLBlast replaced by the function above. */
static scalar_convention probe_convention(void) {
    const function *caxpy = function_find("caxpy");
    any_function *real =
        jni_call_has(caxpy) ? jni_linkage_redirect(caxpy, (any_function *)find_increment) : NULL;
    if (!real)
        return IN_REGISTER;
    uint64_t zero = 0;
    call_value values[MAX_ARGUMENTS];
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        values[i] = (call_value){MARKED_INCREMENT, &zero, 2};
    call_result returned = jni_call(caxpy, values, false);
    g_free(returned.exception);
    jni_linkage_redirect(caxpy, real);
    return returned.status == ON_STACK ? ON_STACK : IN_REGISTER;
}

const jni_binding *jni_open(const jni_setup *setup, GError **error) {
    static const binding_exceptions exceptions = {"java.lang.NullPointerException", "java.lang.",
                                                  "org.jocl.CLException: "};
    static jni_binding self = {
        .calls = {"jni", "JOCLBlast", jni_call_has, jni_reflect_constant, jni_call, jvm_in_threads,
                  jni_reflect_string_for, &exceptions},
        .system_property = jni_reflect_system_property,
        .methods = jni_reflect_methods,
        .close = jvm_stop,
    };
    if (!jni_linkage_load(setup, error) || !jvm_start(setup, error) || !jni_call_prepare(error))
        return NULL;

    /* With lazy binding only a call fills a slot, and this one does nothing on an empty cache. */
    const function *clear = function_find("clearcache");
    g_assert(clear->argument_count == 0);
    if (!jni_linkage_is_eager() && jni_call_has(clear))
        g_free(jni_call(clear, NULL, false).exception);
    if (!jni_linkage_verify(error))
        return NULL;
    self.called_files = jni_linkage_called_files();
    self.convention = probe_convention();
    for (size_t i = 0; i < function_count(); i++)
        if (convention_bridge(function_at(i), self.convention))
            jni_linkage_redirect(function_at(i),
                                 convention_bridge(function_at(i), self.convention));
    return &self;
}
