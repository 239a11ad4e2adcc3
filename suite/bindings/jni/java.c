#include "java.h"

#include "files.h"
#include "folder.h"
#include "java_paths.h"
#include "names.h"
#include "native_file.h"
#include "system.h"
#include "text_file.h"
#include "workspace.h"

#include <string.h>

static char *jvm_library_in(const char *home) {
    char *path = home && *home ? g_build_filename(home, SYSTEM_JVM, NULL) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_EXISTS))
        g_clear_pointer(&path, g_free);
    return path;
}

char *java_default_home(void) {
    g_autofree char *program = g_find_program_in_path("java");
    g_autofree char *real = program ? files_real_path(program) : NULL;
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
    g_auto(GStrv) given = names_split(classpath, G_SEARCHPATH_SEPARATOR_S);
    for (char **entry = given; *entry; entry++) {
        g_autofree char *path = g_canonicalize_filename(*entry, NULL),
                        *folder = g_path_get_dirname(path);
        g_auto(GStrv) files = g_str_equal(files_name(path), "*") ? folder_list(folder, NULL) : NULL;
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
    return jars && *jars ? g_strjoinv(G_SEARCHPATH_SEPARATOR_S, jars) : NULL;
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
            if (names_glob("*JOCLBlast*-*-*.*", files_name(*file)))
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

#define JNI_PATTERN                                                                                \
    for_this_machine("lib/" SYSTEM_LIBRARY_PREFIX "JOCLBlast*-" SYSTEM_NAME "-",                   \
                     SYSTEM_LIBRARY_SUFFIX)
#define BUNDLED_PATTERN for_this_machine("lib/" SYSTEM_NAME "/", "/" SYSTEM_CLBLAST_FILE)

const resource *java_jni_resource(const class_path *files) {
    return class_path_match(files, JNI_PATTERN);
}

const resource *java_bundled_resource(const class_path *files) {
    return class_path_match(files, BUNDLED_PATTERN);
}

/* Writes a file into a folder of the temporary one, and returns its path. */
static char *unpack(const resource *file, const char *folder, GError **error) {
    g_autoptr(GBytes) bytes = resource_read(file, error);
    const char *temporary = bytes ? workspace_temporary(error) : NULL;
    if (!temporary)
        return NULL;
    g_autofree char *base = g_path_get_basename(file->name),
                    *path = g_build_filename(temporary, folder, base, NULL);
    if (text_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        return g_steal_pointer(&path);
    g_prefix_error(error, "the temporary folder is full or unusable (TMPDIR chooses another): ");
    return NULL;
}

static char *say_absent(const char *classpath, const char *what, const char *pattern) {
    return g_strdup_printf("the class path %s has no %s for this machine (%s)", classpath, what,
                           pattern);
}

static char *version_of(const resource *jni) {
    g_autoptr(GRegex) numbers = g_regex_new(
        "/(?:lib)?JOCLBlast_(\\d{1,6})_(\\d{1,6})_(\\d{1,6})[^/]*$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return jni && g_regex_match(numbers, jni->name, 0, &match)
               ? g_match_info_expand_references(match, "\\1.\\2.\\3", NULL)
               : NULL;
}

char *java_unpack_bundled(const char *classpath, char **version, GError **error) {
    g_autofree char *by_default = classpath ? NULL : java_default_classpath();
    if (!classpath && !by_default) {
        fail_with(error, "--clblast bundled needs a JOCLBlast jar; name one with --classpath");
        return NULL;
    }
    classpath = classpath ? classpath : by_default;
    g_autoptr(class_path) files = java_open_classpath(classpath, error);
    if (!files)
        return NULL;
    *version = version_of(java_jni_resource(files));
    if (java_bundled_resource(files))
        return unpack(java_bundled_resource(files), "bundled", error);
    g_autofree char *absent = say_absent(classpath, "bundled CLBlast", BUNDLED_PATTERN);
    fail_with(error, "%s", absent);
    return NULL;
}

/* The loader takes the first file of that name on the class path. It does not see the natives of a
   build, which lie outside the class path. */
static bool find_bundled(java_setup *self, const class_path *files, GError **error) {
    const resource *library = java_bundled_resource(files);
    if (!library || java_is_build(self->classpath))
        return true;
    g_autoptr(GBytes) bytes = resource_read(library, error);
    if (!bytes)
        return false;
    self->bundled = g_strdup(self->version ? self->version : library->name);
    self->bundled_digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return true;
}

/* That the jars do not serve this machine is no error here, but sets `missing`. */
static bool open_jars(java_setup *self, GError **error) {
    g_autoptr(class_path) files = java_open_classpath(self->classpath, error);
    if (!files)
        return false;
    const resource *jni = java_jni_resource(files);
    if (!jni) {
        self->missing = say_absent(self->classpath, "JNI library of JOCLBlast", JNI_PATTERN);
        return true;
    }
    self->version = version_of(jni);
    self->jni_library = unpack(jni, "jni", error);
    g_auto(GStrv) entries = java_classpath_entries(self->classpath);
    const char *jars = self->jni_library ? java_readable_classpath(NAMES(entries), error) : NULL;
    const char *own =
        jars ? java_readable_file(workspace_installed("native-task.jar"), error) : NULL;
    if (!own)
        return false;
    self->worker_classpath = g_strconcat(jars, G_SEARCHPATH_SEPARATOR_S, own, NULL);
    return find_bundled(self, files, error);
}

bool java_find(java_setup *self, const char *classpath, const char *home, GError **error) {
    self->home = home ? g_canonicalize_filename(home, NULL) : java_default_home();
    self->jvm_library = jvm_library_in(self->home);
    if (home && !self->jvm_library)
        return fail(error, "--java-home %s holds no JVM: it lacks " SYSTEM_JVM, home);
    g_auto(GStrv) entries = classpath ? java_classpath_entries(classpath) : NULL;
    self->classpath =
        entries ? g_strjoinv(G_SEARCHPATH_SEPARATOR_S, entries) : java_default_classpath();
    self->missing = g_strdup(!*CONFORM_JAVA_HOME  ? "clblast-conform was built without a JDK"
                             : !self->jvm_library ? "no JVM was found; name one with --java-home"
                             : !self->classpath
                                 ? "no JOCLBlast jar was found; name it and JOCL's with --classpath"
                                 : NULL);
    if (!self->missing && !open_jars(self, error)) {
        g_prefix_error(error, "the JNI tests cannot run (--binding direct leaves them out): ");
        return false;
    }
    /* The released jar serves x86-64 only, which is no fault of a user who named nothing. */
    return !self->missing || !(classpath || home) || fail(error, "%s", self->missing);
}

void java_clear(java_setup *self) {
    char *texts[] = {
        self->home,    self->jvm_library,      self->classpath, self->jni_library,   self->version,
        self->missing, self->worker_classpath, self->bundled,   self->bundled_digest};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    *self = (java_setup){0};
}
