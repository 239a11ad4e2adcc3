#include "java_runtime.h"

#include "files.h"
#include "system.h"

static const char *jvm_library_in(const char *home) {
    const char *path = home && *home ? interned(g_build_filename(home, SYSTEM_JVM, NULL)) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL;
}

const char *java_home(const char *given) {
    if (given)
        return interned(g_canonicalize_filename(given, NULL));
    g_autofree char *program = g_find_program_in_path("java");
    g_autofree char *real = program ? files_real_path(program) : NULL;
    g_autofree char *of_program = real ? g_canonicalize_filename("../..", real) : NULL;
    const char *homes[] = {CONFORM_JAVA_HOME, g_getenv("JAVA_HOME"), of_program};
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++)
        if (jvm_library_in(homes[i]))
            return g_intern_string(homes[i]);
    return NULL;
}

bool java_runtime_find(java_runtime *self, const char *given, GError **error) {
    self->home = java_home(given);
    self->library = jvm_library_in(self->home);
    self->missing = !*CONFORM_JAVA_HOME ? "clblast-conform was built without a JDK"
                    : !self->library    ? "no JVM was found; name one with --java-home"
                                        : NULL;
    return !given || self->library ||
           fail(error, "--java-home %s holds no JVM: it lacks " SYSTEM_JVM, given);
}
