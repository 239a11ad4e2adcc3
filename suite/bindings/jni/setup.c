#include "binding_setup.h"
#include "java.h"
#include "loading.h"
#include "names.h"

static bool find(found_binding *self, char *const *given, GError **error) {
    java_setup java = {0};
    bool usable = java_find(&java, given[JAVA_CLASSPATH], given[JAVA_HOME], error);
    const char *const setup[][2] = {{"jvm_library", java.jvm_library},
                                    {"java_home", java.home},
                                    {"classpath", java.classpath},
                                    {"worker_classpath", java.worker_classpath},
                                    {"jni_library", java.jni_library}};
    for (size_t i = 0; i < G_N_ELEMENTS(setup); i++)
        json_object_set_new(self->setup, setup[i][0], channel_string(setup[i][1]));
    self->missing = g_intern_string(java.missing);
    self->version = g_intern_string(java.version);
    self->native_file = g_intern_string(java.jni_library);
    self->options[JAVA_CLASSPATH] = g_intern_string(java.classpath);
    self->options[JAVA_HOME] = g_intern_string(java.home);
    if (java.bundled) {
        g_autofree char *warning = g_strdup_printf(
            "An application with these jars loads the CLBlast that is inside them (%s), and not "
            "the one tested here. `--clblast " JAVA_BUNDLED "` tests that one.",
            java.bundled);
        self->own_library_digest = g_intern_string(java.bundled_digest);
        self->own_library_warning = g_intern_string(warning);
    }
    java_clear(&java);
    return usable;
}

static char *unpack_own_library(char *const *given, char **version, GError **error) {
    return java_unpack_bundled(given[JAVA_CLASSPATH], version, error);
}

static bool has_classes(const char *entry) {
    g_autoptr(class_path) files = class_path_new();
    return java_add_entry(files, entry, NULL) && class_path_match(files, JAVA_BLAST_CLASS ".class");
}

/* The old jar takes the place of the one that has JOCLBlast's classes. JOCL's jar stays. */
static bool take_baseline(const char *path, char **given) {
    if (!names_glob("*.jar", path))
        return false;
    g_autofree char *by_default = java_default_classpath();
    const char *current = given[JAVA_CLASSPATH] ? given[JAVA_CLASSPATH] : by_default;
    g_auto(GStrv) entries = java_classpath_entries(current ? current : "");
    g_autoptr(GString) classpath = g_string_new(path);
    for (char **entry = entries; *entry; entry++)
        if (!has_classes(*entry))
            g_string_append_printf(classpath, G_SEARCHPATH_SEPARATOR_S "%s", *entry);
    given[JAVA_CLASSPATH] = (char *)g_intern_string(classpath->str);
    return true;
}

static const complaint complaints[] = {
    {.sign = "WARNING in native method",
     .kind = FAILURE_EXCEPTION,
     .subject = "check-jni",
     .meaning = "-Xcheck:jni objects"},
    {.sign = "WARNING: JNI local refs",
     .kind = FAILURE_EXCEPTION,
     .subject = "local references",
     .meaning = "-Xcheck:jni objects"},
    {0},
};

const binding_setup jni_setup = {
    .find = find,
    .own_library = {.word = JAVA_BUNDLED,
                    .title = "the copy bundled in the JOCLBlast jar",
                    .unpack = unpack_own_library,
                    .unpacked_path = "JOCLBlast_(\\d+_\\d+_\\d+)"},
    .take_baseline = take_baseline,
    .run_scenario = loading_run,
    .complaints = complaints,
};
