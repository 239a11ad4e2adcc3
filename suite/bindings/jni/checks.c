/* Do JOCLBlast's methods, its JNI library, the CLBlast under test and our table fit each other? */
#include "case_builder.h"
#include "joclblast.h"
#include "library.h"
#include "scenario.h"
#include "scenarios.h"

#include <string.h>

JNI_SCENARIOS(SCENARIO_DECLARATION)

#define JNI_PREFIX "Java_org_jocl_blast_CLBlast_"

void jni_check_exports(const scenario_context *self) {
    const link_table *symbols = jni_library()->symbols;
    g_auto(GStrv) methods = jni_reflect_methods();
    for (char **method = methods; *method; method++)
        if (g_str_has_suffix(*method, "Native"))
            scenario_expect(
                self, g_hash_table_contains(symbols->exports, phrase(JNI_PREFIX "%s", *method)),
                *method, "the JNI library does not implement the native method %s", *method);
    g_autoptr(GPtrArray) names = names_keys(symbols->exports, JNI_PREFIX "CLBlast");
    FOR_EACH_IN (const char, name, names)
        scenario_expect(self, g_strv_contains(NAMES(methods), name + strlen(JNI_PREFIX)), name,
                        "the JNI library exports %s, for which the class has no method", name);
}

void jni_check_signatures(const scenario_context *self) {
    g_auto(GStrv) methods = jni_reflect_methods();
    FOR_EACH (const function, called, function_table()) {
        bool named = g_strv_contains(NAMES(methods), called->symbol);
        if (called->precision != &precisions[PRECISION_H] || named)
            scenario_expect(self, self->via->has(called), called->symbol,
                            named ? "the Java method %s has another signature than the C function"
                                  : "%s has no Java method",
                            called->symbol);
    }
    for (char **method = methods; *method; method++)
        if (!g_str_has_suffix(*method, "Native"))
            scenario_expect(self, function_has_row(*method), *method,
                            "the Java method %s matches no function that clblast-conform knows",
                            *method);
}

void jni_check_imports(const scenario_context *self) {
    const link_table *symbols = jni_library()->symbols;
    g_autoptr(GPtrArray) names = names_keys(symbols->imports, "CLBlast");
    FOR_EACH_IN (const char, name, names)
        scenario_expect(self, library_symbol(name), name,
                        "the JNI library imports %s, which this CLBlast lacks", name);
    FOR_EACH (const function, called, function_table())
        if (self->via->has(called))
            scenario_expect(self, g_hash_table_contains(symbols->imports, called->symbol),
                            called->symbol,
                            "Java has the method %s, but the JNI library never calls that function",
                            called->symbol);
}

void jni_check_convention(const scenario_context *self) {
    static const char *const places[] = {
        [IN_REGISTER] = "in a register", [ON_STACK] = "on the stack"};
    scenario_expect(
        self, jni_convention() == convention_of_library(), "cl_float2",
        "the JNI library passes a complex single scalar %s, and this CLBlast takes it %s: used "
        "together, they crash in CAXPY, CGEMM and the like",
        places[jni_convention()], places[convention_of_library()]);
}

/* Staging a call with a temporary buffer compares the size that the binding gets with the direct
 * one. */
void jni_check_out_parameters(const scenario_context *self) {
    const device_queue *where = scenario_queue(self);
    blas_case sized = scenario_case(self, "sgemmwithtempbuffer", 0),
              with_event = scenario_case(self, "saxpy", 0);
    sized.tuning = g_intern_static_string(ALWAYS_TILED);
    with_event.event = EVENT_HELD;
    if (where) {
        scenario_execute(self, where, &sized, "a size through the binding");
        scenario_execute(self, where, &with_event, "an event through the binding");
    }
}
