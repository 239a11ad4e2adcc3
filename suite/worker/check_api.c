/* Do the header, the library, the JNI library, the Java methods and our table have the same API? */
#include "case_builder.h"
#include "describe.h"
#include "elf_file.h"
#include "library.h"
#include "names.h"
#include "scenario.h"
#include "worker.h"

#include <string.h>

#define JNI_PREFIX "Java_org_jocl_blast_CLBlast_"

/* Counts one comparison, and reports it if it does not hold. */
#define EXPECT(holds, name, ...)                                                                   \
    do {                                                                                           \
        self->result->calls++;                                                                     \
        if (!(holds))                                                                              \
            outcome_fail(self->result, FAILURE_MISMATCH, name, __VA_ARGS__);                       \
    } while (0)

static GList *sorted_keys(GHashTable *table) {
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

static elf_symbols *symbols_of(const scene *self, const char *path) {
    g_autoptr(GError) error = NULL;
    elf_symbols *symbols = elf_symbols_read(path, &error);
    if (!symbols)
        outcome_fail(self->result, FAILURE_MISMATCH, "file", "%s", error->message);
    return symbols;
}

/* The C API's names that the library, or the one that it wraps, exports. */
static GHashTable *exported(const scene *self) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *core = library_core_path();
    const char *files[] = {library_path(), core};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(elf_symbols) symbols = symbols_of(self, files[i]);
        g_autoptr(GList) all = symbols ? g_hash_table_get_keys(symbols->exports) : NULL;
        for (GList *each = all; each; each = each->next)
            if (g_str_has_prefix(each->data, "CLBlast"))
                g_hash_table_add(names, g_strdup(each->data));
    }
    return names;
}

static bool in_table(const char *symbol) {
    return function_find(symbol) && g_str_equal(function_find(symbol)->symbol, symbol);
}

static void library_exports(const scene *self) {
    const c_header *header = worker_header();
    for (size_t i = 0; i < function_count(); i++)
        EXPECT(library_symbol(function_at(i)->symbol), function_at(i)->symbol,
               "the library does not export %s", function_at(i)->symbol);
    if (!header)
        return;
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GList) declared = sorted_keys(header->functions), found = sorted_keys(names);
    for (GList *each = declared; each; each = each->next)
        EXPECT(in_table(each->data) || library_symbol(each->data), each->data,
               "the header declares %s, which the library does not export", (char *)each->data);
    for (GList *each = found; each; each = each->next)
        EXPECT(g_hash_table_contains(header->functions, each->data), each->data,
               "the library exports %s, which the header does not declare", (char *)each->data);
}

static void jni_exports(const scene *self) {
    g_autoptr(elf_symbols) symbols = symbols_of(self, worker_setting("jni_library"));
    if (!symbols)
        return;
    g_auto(GStrv) methods = worker_jni()->methods();
    for (char **method = methods; *method; method++) {
        g_autofree char *symbol = g_strconcat(JNI_PREFIX, *method, NULL);
        if (g_str_has_suffix(*method, "Native"))
            EXPECT(g_hash_table_contains(symbols->exports, symbol), *method,
                   "the JNI library does not implement the native method %s", *method);
    }
    g_autoptr(GList) names = sorted_keys(symbols->exports);
    for (GList *each = names; each; each = each->next) {
        const char *name = each->data;
        if (g_str_has_prefix(name, JNI_PREFIX "CLBlast"))
            EXPECT(g_strv_contains(NAMES(methods), name + strlen(JNI_PREFIX)), name,
                   "the JNI library exports %s, for which the class has no method", name);
    }
}

static void exports(const scene *self) {
    (scene_is_java(self) ? jni_exports : library_exports)(self);
}

static void coverage(const scene *self) {
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GList) declared =
        worker_header() ? g_hash_table_get_keys(worker_header()->functions) : NULL;
    for (GList *each = declared; each; each = each->next)
        g_hash_table_add(names, g_strdup(each->data));
    g_autoptr(GList) all = sorted_keys(names);
    for (GList *each = all; each; each = each->next)
        EXPECT(in_table(each->data), each->data,
               "this CLBlast has %s, which clblast-conform does not test: its table needs a row",
               (char *)each->data);
}

static void header_signatures(const scene *self) {
    const c_header *header = scene_header(self);
    for (size_t i = 0; header && i < function_count(); i++) {
        const function *called = function_at(i);
        const char *declared = g_hash_table_lookup(header->functions, called->symbol);
        g_autofree char *ours = describe_signature(called);
        if (declared)
            EXPECT(g_str_equal(declared, ours), called->symbol,
                   "%s has another signature\n  header:   %s\n  expected: %s", called->symbol,
                   declared, ours);
    }
}

static void java_signatures(const scene *self) {
    g_auto(GStrv) methods = worker_jni()->methods();
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        bool named = g_strv_contains(NAMES(methods), called->symbol);
        if (called->precision != &precisions[PRECISION_H] || named)
            EXPECT(self->via->has(called), called->symbol,
                   named ? "the Java method %s has another signature than the C function"
                         : "%s has no Java method",
                   called->symbol);
    }
    for (char **method = methods; *method; method++)
        if (!g_str_has_suffix(*method, "Native"))
            EXPECT(in_table(*method), *method,
                   "the Java method %s matches no function that clblast-conform knows", *method);
}

static void signatures(const scene *self) {
    (scene_is_java(self) ? java_signatures : header_signatures)(self);
}

static void jni_imports(const scene *self) {
    g_autoptr(elf_symbols) symbols = symbols_of(self, worker_setting("jni_library"));
    if (!symbols)
        return;
    g_autoptr(GList) names = sorted_keys(symbols->imports);
    for (GList *each = names; each; each = each->next)
        if (g_str_has_prefix(each->data, "CLBlast"))
            EXPECT(library_symbol(each->data), each->data,
                   "the JNI library imports %s, which this CLBlast lacks", (char *)each->data);
    for (size_t i = 0; i < function_count(); i++) {
        const char *symbol = function_at(i)->symbol;
        if (self->via->has(function_at(i)))
            EXPECT(g_hash_table_contains(symbols->imports, symbol), symbol,
                   "Java has the method %s, but the JNI library never calls that function", symbol);
    }
}

static void calling_convention(const scene *self) {
    static const char *const places[] = {
        [IN_REGISTER] = "in a register", [ON_STACK] = "on the stack"};
    EXPECT(worker_jni()->convention == convention_of_library(), "cl_float2",
           "the JNI library passes a complex single scalar %s, and this CLBlast takes it %s: used "
           "together, they crash in CAXPY, CGEMM and the like",
           places[worker_jni()->convention], places[convention_of_library()]);
}

/* Staging a call with a temporary buffer compares the size that Java gets with the direct one. */
static void out_parameters(const scene *self) {
    const place *where = worker_place(self->result);
    blas_case sized = scene_case("sgemmwithtempbuffer", 0), with_event = scene_case("saxpy", 0);
    sized.tuning = g_intern_static_string(ALWAYS_TILED);
    with_event.event = EVENT_HELD;
    if (where) {
        scene_execute(self, where, &sized, "a size through Java");
        scene_execute(self, where, &with_event, "an event through Java");
    }
}

const scenario_code api_scenarios[] = {
    {"api.exports", exports},
    {"api.coverage", coverage},
    {"api.signatures", signatures},
    {"api.imports", jni_imports},
    {"api.calling_convention", calling_convention},
    {"api.out_parameters", out_parameters},
    {NULL},
};
