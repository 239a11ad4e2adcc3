/* The JVM, the class path, and the folder into which the jars unpack their natives. */
#include "audit.h"

#include "advice.h"
#include "files.h"
#include "text_file.h"
#include "workspace.h"

#include <string.h>

#define OTHER_TEMPORARY "Start Java with -Djava.io.tmpdir= and a folder of your own."

static bool wants_java(const examination *self) {
    return self->options->of_binding[BINDING_JNI][JAVA_CLASSPATH] ||
           self->options->of_binding[BINDING_JNI][JAVA_HOME];
}

static const char *setting(const char *printed, const char *name) {
    const char *label = phrase("\n    %s = ", name), *found = strstr(printed, label);
    const char *value = found ? found + strlen(label) : "";
    return phrase("%.*s", (int)strcspn(value, "\n"), value);
}

static bool ask_jvm(examination *self, const char *home) {
    const char *command[] = {phrase("%s/bin/java", home),
                             "-XX:-UsePerfData",
                             phrase("-XX:ErrorFile=%s/crash.log", workspace_temporary(NULL)),
                             "-XshowSettings:properties",
                             "-version",
                             NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(child) java = child_start((char **)command, NULL, &error);
    if (!java)
        return stage_fault(self->stage, "jvm-missing", error->message,
                           "The folder is not the home of a JVM, which has bin/java.", GET_JAVA);
    bool ended = child_finish(java, self->timeout) == CHILD_ENDED;
    const char *printed = child_output(java), *version = setting(printed, "java.version");
    g_autofree char *excerpt = worker_process_excerpt(printed), *end = child_describe_end(java);
    if (!ended || child_status(java) != 0 || !*version)
        return stage_fault(self->stage, "jvm-does-not-start",
                           phrase("%s -version %s%s", command[0], ended ? end : "hung", excerpt),
                           "The JVM is damaged, or is given options that it refuses.",
                           "unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS\n"
                           "If that does not help, install the JVM again.");
    const char *architecture = native_architecture(setting(printed, "os.arch"));
    stage_fact(self->stage, "Java %s (%s), %s", version, architecture, home);
    java_of(self)->home = home;
    java_of(self)->temporary = setting(printed, "java.io.tmpdir");
    java_of(self)->release =
        (unsigned)g_ascii_strtoull(version + (g_str_has_prefix(version, "1.") ? 2 : 0), NULL, 10);
    return architecture == native_host_architecture() ||
           stage_fault(self->stage, "wrong-architecture",
                       phrase("the JVM is for %s, and this machine is %s", architecture,
                              native_host_architecture()),
                       "A JVM loads only libraries of its own architecture.", GET_JAVA);
}

bool stage_jvm(examination *self) {
    const char *given = self->options->of_binding[BINDING_JNI][JAVA_HOME];
    const char *home = java_home(given);
    if (home)
        return ask_jvm(self, home);
    if (wants_java(self))
        return stage_fault(self->stage, "jvm-missing", "neither JAVA_HOME nor PATH leads to a JVM",
                           "Java is not installed.", GET_JAVA);
    self->stage->not_run = "no JVM was found; only the JNI binding needs one";
    return false;
}

static void add_entry(examination *self, const char *entry) {
    g_autoptr(GError) error = NULL;
    if (!g_file_test(entry, G_FILE_TEST_EXISTS))
        audit_absent_entry(self->stage, "the class path", entry);
    else if (!inventory_add(java_of(self)->jars, entry, &error))
        stage_notice(self->stage, "jar-damaged", error->message,
                     "Java passes over an entry that it cannot read, in silence.",
                     "Download or build the jar again.");
    else
        stage_fact(self->stage, "%s", entry);
}

static void add_entries(examination *self, const char *classpath) {
    g_auto(GStrv) words = names_split(classpath, G_SEARCHPATH_SEPARATOR_S);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) entries = java_classpath_entries(*word);
        if (!*entries)
            stage_notice(
                self->stage, "classpath-wildcard", phrase("%s matches no jar", *word),
                "A final * stands for the jars directly in that folder, and there are none.",
                "Name the folder that holds the jars.");
        for (char **entry = entries; *entry; entry++)
            add_entry(self, *entry);
    }
}

static bool has_class(examination *self, const char *name, const char *artifact) {
    if (inventory_class(java_of(self)->jars, name))
        return true;
    const resource *moved =
        class_path_match(java_of(self)->jars->files, phrase("*%s.class", strrchr(name, '/')));
    /* The audit of the classes tells of a relocation. */
    return moved ||
           stage_fault(self->stage, "class-missing", phrase("the class path has no %s", name),
                       "Its jar is not on the class path, or was left out of a shaded jar.",
                       phrase("Add the jar of %s.", artifact));
}

bool stage_classpath(examination *self) {
    const char *given = java_classpath(self->options->of_binding[BINDING_JNI][JAVA_CLASSPATH]);
    if (!given && wants_java(self))
        return stage_fault(self->stage, "class-missing",
                           "--java-home is given, but no JOCLBlast jar was found",
                           "No jar was fetched at set-up, and none is named.",
                           "Name the jars of JOCLBlast and JOCL with --classpath.");
    if (!given) {
        self->stage->not_run = "no JOCLBlast jar was found; name it and JOCL's with --classpath";
        return false;
    }
    java_of(self)->jars = inventory_new(true);
    add_entries(self, given);
    g_autoptr(GError) error = NULL;
    if (!inventory_scan(java_of(self)->jars, &error))
        return stage_fault(self->stage, "jar-damaged", error->message,
                           "A file in the jar cannot be read.", "Download or build the jar again.");
    java_of(self)->classpath = java_expand_classpath(given);
    audit_manifests(self->stage, java_of(self)->jars);
    /* An absent entry explains an absent class well enough. */
    if (self->stage->faults->len)
        return false;
    has_class(self, JAVA_BLAST_CLASS, "org.jocl:jocl-blast");
    has_class(self, "org/jocl/CL", "org.jocl:jocl");
    audit_classes(self->stage, java_of(self)->jars);
    return self->stage->faults->len == 0;
}

bool stage_natives(examination *self) {
    audit_natives(self->stage, java_of(self)->jars);
    audit_host_is_served(self->stage, java_of(self)->jars);
    audit_versions(self->stage, java_of(self)->jars);
    return self->stage->faults->len == 0;
}

static void compare_unpacked(examination *self, const packed_native *native, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    g_autofree char *left = text_file_read(path, CLASS_PATH_MAX_FILE_BYTES, &size, &error);
    g_autofree char *checksum =
        left ? g_compute_checksum_for_data(INVENTORY_CHECKSUM, (guchar *)left, size) : NULL;
    if (g_strcmp0(checksum, native->checksum) == 0)
        return;
    stage_notice(self->stage, "temporary-file-stale",
                 left ? phrase("%s (%zu bytes) is not the jar's %s (%zu bytes)", path, size,
                               native->source->name, native->size)
                      : error->message,
                 "JOCL loads whatever it finds there under that name. A file that was cut short "
                 "gives SIGBUS, and one of another build gives that build's behaviour.",
                 phrase(REMOVE_FILE " %s", phrase_quoted(path)));
}

/* JOCL unpacks a JNI library into the folder itself, and what that needs into a folder below. */
static void check_unpacked(examination *self, const packed_native *jni) {
    const char *file = strrchr(jni->source->name, '/') + 1;
    compare_unpacked(self, jni, phrase("%s/%s", java_of(self)->temporary, file));
    FOR_EACH_IN (const packed_native, each, java_of(self)->jars->natives)
        if (!each->product && each->platform == jni->platform &&
            g_str_has_prefix(each->source->name, "lib/"))
            compare_unpacked(
                self, each,
                phrase("%s/%.*s_dependents/%s", java_of(self)->temporary,
                       (int)(strlen(file) - strlen(SYSTEM_LIBRARY_PREFIX SYSTEM_LIBRARY_SUFFIX)),
                       file + strlen(SYSTEM_LIBRARY_PREFIX), each->source->name + strlen("lib/")));
}

bool stage_temporary(examination *self) {
    const char *folder = java_of(self)->temporary;
    stage_fact(self->stage, "%s", folder);
    if (*folder && !g_path_is_absolute(folder))
        stage_notice(self->stage, "temporary-folder-unusable",
                     phrase("%s is a relative path", folder),
                     "JOCL hands the path of what it unpacks there to System.load, which takes "
                     "only an absolute one.",
                     "Give -Djava.io.tmpdir= an absolute path.");
    else if (g_file_test(folder, G_FILE_TEST_EXISTS) && !files_may_write_in(folder))
        stage_notice(self->stage, "temporary-folder-unusable",
                     phrase("%s is no folder that you may write to", folder),
                     "The jars unpack their native libraries there.", OTHER_TEMPORARY);
    else if (!files_may_execute_in(folder))
        stage_notice(self->stage, "temporary-folder-unusable",
                     phrase("%s is mounted noexec", folder),
                     "The jars unpack their native libraries there, where none can be loaded.",
                     OTHER_TEMPORARY);
    FOR_EACH_IN (const packed_native, each, java_of(self)->jars->natives)
        if (each->product && each->platform == inventory_host() &&
            g_str_has_prefix(each->source->name, "lib/" SYSTEM_LIBRARY_PREFIX))
            check_unpacked(self, each);
    return self->stage->faults->len == 0;
}
