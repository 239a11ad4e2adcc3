#include "java.h"

#include "archive.h"
#include "names.h"
#include "text_file.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

enum { MAX_NATIVE_BYTES = 256 << 20 };

static char *jvm_library_in(const char *home) {
    char *path = home && *home ? g_build_filename(home, "lib", "server", "libjvm.so", NULL) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_EXISTS))
        g_clear_pointer(&path, g_free);
    return path;
}

char *java_default_home(void) {
    g_autofree char *program = g_find_program_in_path("java");
    g_autofree char *real = program ? realpath(program, NULL) : NULL;
    g_autofree char *of_program = real ? g_canonicalize_filename("../..", real) : NULL;
    const char *homes[] = {CONFORM_JAVA_HOME, g_getenv("JAVA_HOME"), of_program};
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        g_autofree char *library = jvm_library_in(homes[i]);
        if (library)
            return g_strdup(homes[i]);
    }
    return NULL;
}

GStrv java_classpath_entries(const char *classpath) {
    g_autoptr(GStrvBuilder) entries = g_strv_builder_new();
    g_auto(GStrv) given = names_split(classpath, ":");
    for (char **entry = given; *entry; entry++) {
        g_autofree char *path = g_canonicalize_filename(*entry, NULL),
                        *folder = g_path_get_dirname(path);
        g_auto(GStrv) files = g_str_has_suffix(path, "/*") ? text_file_list(folder, NULL) : NULL;
        for (char **file = files; files && *file; file++)
            if (names_glob("*.jar", *file))
                g_strv_builder_add(entries, *file);
        if (!files)
            g_strv_builder_add(entries, path);
    }
    return g_strv_builder_end(entries);
}

char *java_default_classpath(void) {
    g_auto(GStrv) jars = g_file_test(workspace_installed("jars"), G_FILE_TEST_IS_DIR)
                             ? java_classpath_entries(workspace_installed("jars/*"))
                             : NULL;
    return jars && *jars ? g_strjoinv(":", jars) : NULL;
}

static const char *architecture(void) {
    struct utsname system;
    uname(&system);
    return g_intern_string(system.machine);
}

static char *keep(const char *folder, const char *name, const char *data, size_t size,
                  GError **error) {
    const char *temporary = workspace_temporary(error);
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *path = temporary ? g_build_filename(temporary, folder, base, NULL) : NULL;
    return path && text_file_write(path, data, size, error) ? g_steal_pointer(&path) : NULL;
}

static char *unpack_from_jar(const char *jar, const char *pattern, const char *folder,
                             GError **error) {
    g_autoptr(archive) zip = archive_open(jar, error);
    const char *name = zip ? archive_find(zip, pattern) : NULL;
    g_autoptr(GBytes) bytes = name ? archive_read(zip, name, MAX_NATIVE_BYTES, error) : NULL;
    return bytes ? keep(folder, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)
                 : NULL;
}

/* A build of JOCLBlast has its classes in target/classes, and its natives in nativeLibraries. */
static char *copy_from_build(const char *classes, const char *pattern, const char *folder,
                             GError **error) {
    static const char *const places[] = {"lib", ".", "nativeLibraries", "../nativeLibraries",
                                         "../../nativeLibraries"};
    const char *inside = pattern + strlen("lib/");
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *wanted = g_build_filename(classes, places[i], inside, NULL);
        g_autofree char *place = g_path_get_dirname(wanted), *name = g_path_get_basename(wanted);
        g_auto(GStrv) files = text_file_list(place, NULL);
        for (char **file = files; files && *file; file++) {
            size_t size = 0;
            if (!names_glob(name, strrchr(*file, '/') + 1))
                continue;
            g_autofree char *data = text_file_read(*file, MAX_NATIVE_BYTES, &size, error);
            return data ? keep(folder, *file, data, size, error) : NULL;
        }
    }
    return NULL;
}

/* The first match on the class path, copied into a private folder. NULL with no error if none. */
static char *unpack(const char *classpath, const char *pattern, const char *folder,
                    GError **error) {
    g_auto(GStrv) entries = java_classpath_entries(classpath);
    for (char **entry = entries; *entry; entry++) {
        GError *problem = NULL;
        char *path = (g_file_test(*entry, G_FILE_TEST_IS_DIR) ? copy_from_build : unpack_from_jar)(
            *entry, pattern, folder, &problem);
        if (problem)
            g_propagate_prefixed_error(error, problem, "on the class path: ");
        if (path || problem)
            return path;
    }
    return NULL;
}

static char *unpack_required(const char *classpath, const char *pattern, const char *folder,
                             const char *what, GError **error) {
    GError *problem = NULL;
    char *path = unpack(classpath, pattern, folder, &problem);
    if (problem)
        g_propagate_error(error, problem);
    else if (!path)
        fail_with(error, "the class path %s has no %s (%s)", classpath, what, pattern);
    return path;
}

static char *unpack_jni_library(const char *classpath, char **version, GError **error) {
    g_autofree char *pattern = g_strdup_printf("lib/libJOCLBlast*-linux-%s.so", architecture());
    char *path = unpack_required(classpath, pattern, "jni",
                                 "JNI library of JOCLBlast for this machine", error);
    g_autoptr(GRegex) numbers =
        g_regex_new("/libJOCLBlast_(\\d{1,6})_(\\d{1,6})_(\\d{1,6})[^/]*$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (path && g_regex_match(numbers, path, 0, &match))
        *version = g_match_info_expand_references(match, "\\1.\\2.\\3", NULL);
    return path;
}

char *java_unpack_bundled(const char *classpath, char **version, GError **error) {
    g_autofree char *by_default = classpath ? NULL : java_default_classpath();
    if (!classpath && !by_default) {
        fail_with(error, "--clblast bundled needs a JOCLBlast jar; name one with --classpath");
        return NULL;
    }
    classpath = classpath ? classpath : by_default;
    g_autofree char *pattern = g_strdup_printf("lib/linux/%s/libclblast.so", architecture());
    g_autofree char *jni_library = unpack_jni_library(classpath, version, error);
    return jni_library ? unpack_required(classpath, pattern, "bundled", "bundled CLBlast", error)
                       : NULL;
}

bool java_find(java_setup *self, const char *classpath, const char *home, GError **error) {
    self->home = home ? g_canonicalize_filename(home, NULL) : java_default_home();
    self->jvm_library = jvm_library_in(self->home);
    if (home && !self->jvm_library)
        return fail(error, "--java-home %s holds no JVM: it lacks lib/server/libjvm.so", home);
    g_auto(GStrv) entries = classpath ? java_classpath_entries(classpath) : NULL;
    self->classpath = entries ? g_strjoinv(":", entries) : java_default_classpath();

    const char *missing = !*CONFORM_JAVA_HOME  ? "clblast-conform was built without a JDK"
                          : !self->jvm_library ? "no JVM was found; name one with --java-home"
                          : !self->classpath
                              ? "no JOCLBlast jar was found; name it and JOCL's with --classpath"
                              : NULL;
    g_autoptr(GError) problem = NULL;
    if (!missing)
        self->jni_library = unpack_jni_library(self->classpath, &self->version, &problem);
    /* The released jar serves x86-64 only, which is no fault of a user who named nothing. */
    self->missing = g_strdup(problem ? problem->message : missing);
    return !self->missing || !classpath || fail(error, "%s", self->missing);
}

void java_clear(java_setup *self) {
    char *texts[] = {self->home,        self->jvm_library, self->classpath,
                     self->jni_library, self->version,     self->missing};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    *self = (java_setup){0};
}
