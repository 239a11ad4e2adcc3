#include "java.h"

#include "folder.h"
#include "names.h"
#include "native_file.h"
#include "text_file.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>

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
        g_auto(GStrv) files = g_str_has_suffix(path, "/*") ? folder_list(folder, NULL) : NULL;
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

char *java_build_natives(const char *classes) {
    static const char *const places[] = {"lib", "nativeLibraries", "../nativeLibraries",
                                         "../../nativeLibraries", "."};
    g_autofree char *marker = g_build_filename(classes, JAVA_BLAST_CLASS ".class", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(places) && g_file_test(marker, G_FILE_TEST_EXISTS); i++) {
        g_autofree char *relative = g_build_filename(classes, places[i], NULL),
                        *place = g_canonicalize_filename(relative, NULL);
        g_auto(GStrv) files = folder_list(place, NULL);
        for (char **file = files; files && *file; file++)
            if (names_glob("/*JOCLBlast*-*-*.*", strrchr(*file, '/')))
                return i == 0 ? NULL : g_steal_pointer(&place);
    }
    return NULL;
}

bool java_add_entry(class_path *files, const char *entry, GError **error) {
    g_autofree char *natives = java_build_natives(entry);
    return class_path_add(files, entry, error) &&
           (!natives || class_path_add_folder(files, natives, "lib/", error));
}

class_path *java_open_classpath(const char *classpath, GError **error) {
    g_autoptr(class_path) files = class_path_new();
    g_auto(GStrv) entries = java_classpath_entries(classpath);
    for (char **entry = entries; *entry; entry++) {
        if (!java_add_entry(files, *entry, error)) {
            g_prefix_error(error, "on the class path: ");
            return NULL;
        }
    }
    return g_steal_pointer(&files);
}

bool java_is_build(const char *classpath) {
    g_auto(GStrv) entries = java_classpath_entries(classpath);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *natives = java_build_natives(*entry);
        if (natives)
            return true;
    }
    return false;
}

static const char *for_this_machine(const char *before, const char *after) {
    g_autofree char *pattern = g_strconcat(before, native_host_architecture(), after, NULL);
    return g_intern_string(pattern);
}

#define JNI_PATTERN for_this_machine("lib/libJOCLBlast*-linux-", ".so")
#define BUNDLED_PATTERN for_this_machine("lib/linux/", "/libclblast.so")

const resource *java_jni_resource(const class_path *files) {
    return class_path_match(files, JNI_PATTERN);
}

const resource *java_bundled_resource(const class_path *files) {
    return class_path_match(files, BUNDLED_PATTERN);
}

/* Copies the first match on the class path into a private folder. */
static char *unpack_required(const char *classpath, const char *pattern, const char *folder,
                             const char *what, GError **error) {
    g_autoptr(class_path) files = java_open_classpath(classpath, error);
    const resource *found = files ? class_path_match(files, pattern) : NULL;
    if (files && !found)
        fail_with(error, "the class path %s has no %s (%s)", classpath, what, pattern);
    g_autoptr(GBytes) bytes = found ? resource_read(found, error) : NULL;
    const char *temporary = bytes ? workspace_temporary(error) : NULL;
    if (!temporary)
        return NULL;
    g_autofree char *base = g_path_get_basename(found->name),
                    *path = g_build_filename(temporary, folder, base, NULL);
    return text_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)
               ? g_steal_pointer(&path)
               : NULL;
}

static char *unpack_jni_library(const char *classpath, char **version, GError **error) {
    char *path = unpack_required(classpath, JNI_PATTERN, "jni",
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
    g_autofree char *jni_library = unpack_jni_library(classpath, version, error);
    return jni_library
               ? unpack_required(classpath, BUNDLED_PATTERN, "bundled", "bundled CLBlast", error)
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
