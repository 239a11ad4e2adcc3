/* Calls through JOCLBlast, in a JVM inside this process. */
#include "files.h"
#include "joclblast.h"
#include "scenarios.h"
#include "system.h"

JNI_SCENARIOS(SCENARIO_DECLARATION)

static linkage natives = {.title = "JOCLBlast's JNI library"};
static scalar_convention convention;
static char *called_files;

const linkage *jni_library(void) {
    return &natives;
}

scalar_convention jni_convention(void) {
    return convention;
}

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
        SYSTEM_FLOAT2_VARIES && jni_call_has(caxpy)
            ? linkage_redirect(&natives, caxpy->symbol, (any_function *)find_increment)
            : NULL;
    if (!real)
        return IN_REGISTER;
    uint64_t zero = 0;
    call_value values[MAX_ARGUMENTS];
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        values[i] = (call_value){.integer = MARKED_INCREMENT, .pointer = &zero, .count = 2};
    call_result returned = jni_call(caxpy, values, NULL);
    g_free(returned.exception);
    linkage_redirect(&natives, caxpy->symbol, real);
    return returned.status == ON_STACK ? ON_STACK : IN_REGISTER;
}

static bool check_one_copy(GError **error) {
    g_auto(GStrv) files = dynamic_loaded_files();
    for (char **file = files; *file; file++) {
        g_autofree char *real =
            g_str_has_prefix(files_name(*file), SYSTEM_LIBRARY_PREFIX "JOCLBlast")
                ? files_real_path(*file)
                : NULL;
        if (real && !g_str_equal(real, natives.path))
            return fail(error,
                        "JOCLBlast's classes loaded %s, not %s: classes and natives do not match",
                        *file, natives.path);
    }
    return true;
}

/* The Java side does next to no work. The interpreter and a small heap start fastest, and keep the
   JVM's own allocations out of the leak checks. */
static bool start_jvm(const json_t *setup, GError **error) {
    g_autofree char *folder = g_path_get_dirname(channel_text(setup, "jni_library"));
    const char *options[] = {phrase("-Djava.library.path=%s", folder), "-Xcheck:jni", "-Xint",
                             "-Xmx64m", NULL};
    return jvm_start(setup, folder, options, error);
}

/* The JNI library is loaded before the JVM would, so that the jar's own CLBlast is never unpacked.
   The JVM starts after the driver, which might otherwise take its signal handlers. */
static bool open_jvm(const json_t *setup, GError **error) {
    if (!linkage_prepare(channel_text(setup, "home"), error) ||
        !linkage_load(&natives, channel_text(setup, "jni_library"), error) ||
        !start_jvm(setup, error) || !jni_call_prepare(error))
        return false;

    /* With lazy binding only a call fills a slot, and this one does nothing on an empty cache. */
    const function *clear = function_find("clearcache");
    g_assert(clear->argument_count == 0);
    if (!linkage_is_eager(&natives) && jni_call_has(clear))
        g_free(jni_call(clear, NULL, NULL).exception);
    if (!check_one_copy(error) || !linkage_verify(&natives, error))
        return false;
    called_files = linkage_called_files(&natives);
    convention = probe_convention();
    convention_bridge_all(&natives, convention);
    return true;
}

static void describe(json_t *answer) {
    g_autofree char *version = jvm_system_property("java.version");
    channel_set(answer, "calls", called_files);
    channel_set(answer, "runtime", version);
    if (convention == convention_of_library())
        return;
    json_t *converted = json_object();
    FOR_EACH (const function, called, function_table())
        if (convention_bridge(called, convention))
            channel_set(converted, called->name, "api.jni.library.calling_convention");
    json_object_set_new(answer, "converted", converted);
    channel_set(answer, "unconverted",
                "let the jar use its own CLBlast: with this one, its complex "
                "single-precision calls crash");
    channel_set(answer, "note",
                "JOCLBlast and this CLBlast pass complex single scalars differently, so "
                "JNI calls with one were converted on their way");
}

const binding_caller jni_caller = {
    .open = open_jvm,
    .has = jni_call_has,
    .constant = jni_reflect_constant,
    .call = jni_call,
    .in_threads = jvm_in_threads,
    .describe = describe,
    .close = jvm_stop,
    .constant_name = jni_reflect_string_for,
    .throws = &(const binding_exceptions){.for_absent = "java.lang.NullPointerException",
                                          .for_short_array = "java.lang.",
                                          .for_status = "org.jocl.CLException: "},
    .scenarios = (const scenario_function[]){JNI_SCENARIOS(SCENARIO_FUNCTION){0}},
};
