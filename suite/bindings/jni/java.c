#include "java.h"

#include "files.h"
#include "folder.h"
#include "native_file.h"
#include "text_file.h"
#include "workspace.h"

const char *java_classpath(const char *given) {
    return given ? given : java_installed_jars("jars");
}

const char *java_build_natives(const char *classes) {
    static const char *const places[] = {"lib", "nativeLibraries", "../nativeLibraries",
                                         "../../nativeLibraries", "."};
    g_autofree char *marker = g_build_filename(classes, JAVA_BLAST_CLASS ".class", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(places) && g_file_test(marker, G_FILE_TEST_EXISTS); i++) {
        g_autofree char *relative = g_build_filename(classes, places[i], NULL),
                        *place = g_canonicalize_filename(relative, NULL);
        g_auto(GStrv) files = folder_list(place, NULL);
        for (char **file = files; files && *file; file++)
            if (names_glob("*JOCLBlast*-*-*.*", files_name(*file)))
                return i == 0 ? NULL : g_intern_string(place);
    }
    return NULL;
}

bool java_add_entry(class_path *files, const char *entry, GError **error) {
    const char *natives = java_build_natives(entry);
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
    for (char **entry = entries; *entry; entry++)
        if (java_build_natives(*entry))
            return true;
    return false;
}

#define JNI_PATTERN                                                                                \
    phrase("lib/" SYSTEM_LIBRARY_PREFIX "JOCLBlast*-" SYSTEM_NAME "-%s" SYSTEM_LIBRARY_SUFFIX,     \
           native_host_architecture())
#define BUNDLED_PATTERN                                                                            \
    phrase("lib/" SYSTEM_NAME "/%s/" SYSTEM_CLBLAST_FILE, native_host_architecture())
#define ABSENT "the class path %s has no %s for this machine (%s)"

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

static char *version_of(const resource *jni) {
    const char *numbers = "/(?:lib)?JOCLBlast_(\\d{1,6})_(\\d{1,6})_(\\d{1,6})[^/]*$";
    return jni ? text_capture(jni->name, numbers, "\\1.\\2.\\3") : NULL;
}

char *java_unpack_bundled(char *const *given, char **version, GError **error) {
    const char *classpath = java_classpath(given[JAVA_CLASSPATH]);
    if (!classpath)
        return fail_null(error,
                         "--clblast bundled needs a JOCLBlast jar; name one with --classpath");
    g_autoptr(class_path) files = java_open_classpath(classpath, error);
    if (!files)
        return NULL;
    *version = version_of(java_jni_resource(files));
    if (java_bundled_resource(files))
        return unpack(java_bundled_resource(files), "bundled", error);
    return fail_null(error, ABSENT, classpath, "bundled CLBlast", BUNDLED_PATTERN);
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
    self->bundled = g_intern_string(text_or(self->version, library->name));
    self->bundled_digest = interned(g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes));
    return true;
}

/* That the jars do not serve this machine is no error here, but sets `missing`. */
static bool open_jars(java_setup *self, GError **error) {
    g_autoptr(class_path) files = java_open_classpath(self->classpath, error);
    if (!files)
        return false;
    const resource *jni = java_jni_resource(files);
    if (!jni) {
        self->missing = phrase(ABSENT, self->classpath, "JNI library of JOCLBlast", JNI_PATTERN);
        return true;
    }
    self->version = interned(version_of(jni));
    self->jni_library = interned(unpack(jni, "jni", error));
    self->worker_classpath =
        self->jni_library ? java_worker_classpath(self->classpath, error) : NULL;
    return self->worker_classpath && find_bundled(self, files, error);
}

bool java_find(java_setup *self, const char *classpath, const char *home, GError **error) {
    java_runtime runtime;
    bool usable = java_runtime_find(&runtime, home, error);
    self->home = runtime.home;
    self->jvm_library = runtime.library;
    if (!usable)
        return false;
    self->classpath = classpath ? java_expand_classpath(classpath) : java_classpath(NULL);
    self->missing = runtime.missing || self->classpath
                        ? runtime.missing
                        : "no JOCLBlast jar was found; name it and JOCL's with --classpath";
    if (!self->missing && !open_jars(self, error)) {
        g_prefix_error(error, "the JNI tests cannot run (--binding direct leaves them out): ");
        return false;
    }
    /* The released jar serves x86-64 only, which is no fault of a user who named nothing. */
    return !self->missing || !(classpath || home) || fail(error, "%s", self->missing);
}
