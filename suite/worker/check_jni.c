/* Do JOCLBlast's methods, its JNI library, the CLBlast under test and our table fit each other? */
#include "describe.h"
#include "library.h"
#include "names.h"
#include "scenario.h"
#include "worker.h"

#include <string.h>

#define JNI_PREFIX "Java_org_jocl_blast_CLBlast_"

static void jni_exports(const scene *self) {
    g_autoptr(elf_symbols) symbols = scene_symbols(self, worker_setting("jni_library"));
    if (!symbols)
        return;
    g_auto(GStrv) methods = worker_jni()->methods();
    for (char **method = methods; *method; method++) {
        g_autofree char *symbol = g_strconcat(JNI_PREFIX, *method, NULL);
        if (g_str_has_suffix(*method, "Native"))
            scene_expect(self, g_hash_table_contains(symbols->exports, symbol), *method,
                         "the JNI library does not implement the native method %s", *method);
    }
    g_autoptr(GList) names = names_sorted_keys(symbols->exports);
    for (GList *each = names; each; each = each->next) {
        const char *name = each->data;
        if (g_str_has_prefix(name, JNI_PREFIX "CLBlast"))
            scene_expect(self, g_strv_contains(NAMES(methods), name + strlen(JNI_PREFIX)), name,
                         "the JNI library exports %s, for which the class has no method", name);
    }
}

static void java_signatures(const scene *self) {
    g_auto(GStrv) methods = worker_jni()->methods();
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        bool named = g_strv_contains(NAMES(methods), called->symbol);
        if (called->precision != &precisions[PRECISION_H] || named)
            scene_expect(self, self->via->has(called), called->symbol,
                         named ? "the Java method %s has another signature than the C function"
                               : "%s has no Java method",
                         called->symbol);
    }
    for (char **method = methods; *method; method++)
        if (!g_str_has_suffix(*method, "Native"))
            scene_expect(self, describe_has_row(*method), *method,
                         "the Java method %s matches no function that clblast-conform knows",
                         *method);
}

static void jni_imports(const scene *self) {
    g_autoptr(elf_symbols) symbols = scene_symbols(self, worker_setting("jni_library"));
    if (!symbols)
        return;
    g_autoptr(GList) names = names_sorted_keys(symbols->imports);
    for (GList *each = names; each; each = each->next)
        if (g_str_has_prefix(each->data, "CLBlast"))
            scene_expect(self, library_symbol(each->data), each->data,
                         "the JNI library imports %s, which this CLBlast lacks",
                         (char *)each->data);
    for (size_t i = 0; i < function_count(); i++) {
        const char *symbol = function_at(i)->symbol;
        if (self->via->has(function_at(i)))
            scene_expect(self, g_hash_table_contains(symbols->imports, symbol), symbol,
                         "Java has the method %s, but the JNI library never calls that function",
                         symbol);
    }
}

static void calling_convention(const scene *self) {
    static const char *const places[] = {
        [IN_REGISTER] = "in a register", [ON_STACK] = "on the stack"};
    scene_expect(
        self, worker_jni()->convention == convention_of_library(), "cl_float2",
        "the JNI library passes a complex single scalar %s, and this CLBlast takes it %s: used "
        "together, they crash in CAXPY, CGEMM and the like",
        places[worker_jni()->convention], places[convention_of_library()]);
}

const scenario_code jni_scenarios[] = {
    {"api.exports", jni_exports, "jni"},
    {"api.signatures", java_signatures, "jni"},
    {"api.imports", jni_imports, "jni"},
    {"api.calling_convention", calling_convention, "jni"},
    {NULL},
};
