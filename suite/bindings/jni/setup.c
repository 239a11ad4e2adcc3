#include "binding_setup.h"
#include "java.h"
#include "launch.h"

static bool find(found_binding *self, char *const *given, GError **error) {
    java_setup java = {0};
    bool usable = java_find(&java, given[JAVA_CLASSPATH], given[JAVA_HOME], error);
    channel_set(self->setup, "jvm_library", java.jvm_library);
    channel_set(self->setup, "java_home", java.home);
    channel_set(self->setup, "classpath", java.classpath);
    channel_set(self->setup, "worker_classpath", java.worker_classpath);
    channel_set(self->setup, "jni_library", java.jni_library);
    self->options[JAVA_HOME] = java.home;
    self->options[JAVA_CLASSPATH] = java.classpath;
    self->native_file = java.jni_library;
    self->missing = java.missing;
    self->version = java.version;
    self->own_library_digest = java.bundled_digest;
    if (java.bundled)
        self->own_library_warning = phrase(
            "An application with these jars loads the CLBlast that is inside them (%s), and not "
            "the one tested here. `--clblast " JAVA_BUNDLED "` tests that one.",
            java.bundled);
    return usable;
}

/* The old jar takes the place of the one that has JOCLBlast's classes. JOCL's jar stays. */
static bool take_baseline(const char *path, char **given) {
    if (!names_glob("*.jar", path))
        return false;
    given[JAVA_CLASSPATH] = (char *)java_classpath_replacing(java_classpath(given[JAVA_CLASSPATH]),
                                                             JAVA_BLAST_CLASS ".class", path);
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
                    .unpack = java_unpack_bundled,
                    .unpacked_path = "JOCLBlast_(\\d+_\\d+_\\d+)"},
    .take_baseline = take_baseline,
    .run_scenario = loading_run,
    .complaints = complaints,
};
