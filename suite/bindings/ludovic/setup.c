/* Finds the JVM and the jars. */
#include "../jvm/java_options.h"
#include "../jvm/java_runtime.h"
#include "binding_setup.h"
#include "class_path.h"
#include "implementations.h"
#include "text_file.h"

#include <string.h>

#define BLAS_CLASS LUDOVIC_PACKAGE "BLAS.class"
#define LACKS "the class path %s lacks %s, which is in the jar of %s"

typedef struct {
    const char *class;
    bool native;
    const char *module;
} implementation;

static const char *classpath_of(char *const *given) {
    return given[JAVA_CLASSPATH] ? java_expand_classpath(given[JAVA_CLASSPATH])
                                 : java_installed_jars("ludovic");
}

static const char *version_in(const class_path *files) {
    const resource *file =
        class_path_match(files, "META-INF/maven/dev.ludovic.netlib/blas/pom.properties");
    g_autoptr(GBytes) bytes = file ? resource_read(file, NULL) : NULL;
    g_autofree char *text =
        bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    return text ? interned(text_capture(text, "(?m)^version=(\\d{1,6}(\\.\\d{1,6}){1,2})", "\\1"))
                : NULL;
}

/* Jars that lack a class are no error here, but set `missing`. */
static bool open_jars(found_binding *self, const implementation *which, const char *classpath,
                      GError **error) {
    g_autoptr(class_path) files = class_path_new();
    g_auto(GStrv) entries = java_classpath_entries(classpath);
    for (char **entry = entries; *entry; entry++) {
        if (!class_path_add(files, *entry, error)) {
            g_prefix_error(error, "on the class path of dev.ludovic.netlib: ");
            return false;
        }
    }
    const char *const needed[][2] = {
        {BLAS_CLASS, "dev.ludovic.netlib:blas"},
        {phrase(LUDOVIC_PACKAGE "%s.class", which->class), "dev.ludovic.netlib:blas"},
        {"org/netlib/util/doubleW.class", "net.sourceforge.f2j:arpack_combined_all"}};
    for (size_t i = 0; i < G_N_ELEMENTS(needed) && !self->missing; i++)
        if (!class_path_match(files, needed[i][0]))
            self->missing = phrase(LACKS, classpath, needed[i][0], needed[i][1]);
    if (self->missing)
        return true;
    const resource *blas = class_path_match(files, BLAS_CLASS);
    self->native_file = blas->zip ? blas->origin : NULL;
    self->version = version_in(files);
    const char *for_worker = java_worker_classpath(classpath, error);
    channel_set(self->setup, "worker_classpath", for_worker);
    return for_worker != NULL;
}

/* A JVM that is asked for a module that it lacks ends the process. Its file `release` lists them.
 */
static const char *lack_of_module(const implementation *which, const char *home) {
    enum { MOST_BYTES = 1 << 16 };
    g_autofree char *path = g_build_filename(home, "release", NULL),
                    *text =
                        which->module ? text_file_read(path, MOST_BYTES, &(size_t){0}, NULL) : NULL;
    if (!text || strstr(text, which->module))
        return NULL;
    return phrase("%s needs the module %s of Java 16 or later, which the JVM in %s lacks; name "
                  "another with --java-home",
                  which->class, which->module, home);
}

static bool find(found_binding *self, const implementation *which, char *const *given,
                 GError **error) {
    java_runtime runtime;
    if (!java_runtime_find(&runtime, given[JAVA_HOME], error))
        return false;
    const char *classpath = self->options[JAVA_CLASSPATH] = classpath_of(given);
    self->options[JAVA_HOME] = runtime.home;
    channel_set(self->setup, "jvm_library", runtime.library);
    channel_set(self->setup, "classpath", classpath);
    channel_set(self->setup, "class", which->class);
    channel_set(self->setup, "module", which->module);
    json_object_set_new(self->setup, "native", json_boolean(which->native));
    self->missing = runtime.missing ? runtime.missing
                    : classpath     ? lack_of_module(which, runtime.home)
                                    : "dev.ludovic.netlib is not set up; run `scripts/conform run "
                                      "--binding ludovic`, or name your own jars with --ludovic";
    return (self->missing || open_jars(self, which, classpath, error)) &&
           (!self->missing || !given[JAVA_CLASSPATH] || fail(error, "%s", self->missing));
}

/* The old jar takes the place of every entry with the package's classes. F2J's jar stays. */
static bool take_baseline(const char *path, char **given) {
    if (!names_glob("*.jar", path))
        return false;
    given[JAVA_CLASSPATH] =
        (char *)java_classpath_replacing(classpath_of(given), LUDOVIC_PACKAGE "*.class", path);
    return true;
}

#define DEFINE_SETUP(word, ...)                                                                    \
    static bool word##_find(found_binding *self, char *const *given, GError **error) {             \
        return find(self, &(implementation){__VA_ARGS__}, given, error);                           \
    }                                                                                              \
    const binding_setup word##_setup = {.find = word##_find, .take_baseline = take_baseline};

IMPLEMENTATIONS(DEFINE_SETUP)
