/* Finds the JVM and the jars, and unpacks what a worker needs from them. */
#pragma once

#include "class_path.h"
#include "java_options.h"
#include "system.h"

#define JAVA_BLAST_CLASS "org/jocl/blast/CLBlast"

typedef struct {
    char *home;
    char *jvm_library;
    char *classpath; /* absolute, with wildcards expanded */
    /* The same for a worker's JVM: through java_paths.h, and with the worker's own classes. */
    char *worker_classpath;
    char *jni_library; /* a copy in a private folder */
    char *version;     /* JOCLBlast's, or NULL */
    /* The CLBlast that JOCLBlast's loader takes from the jar when an application uses it: its
       version, or else its name in the jar; and its SHA-256 in hex. NULL if there is none. */
    char *bundled, *bundled_digest;
    /* Why Java cannot be tested, if neither option was given and the defaults are not there. */
    char *missing;
} java_setup;

/* `classpath` and `home` are the user's, or NULL. Something that the user named must be usable,
   and so must the default jars if they are there and serve this machine. */
bool java_find(java_setup *self, const char *classpath, const char *home, GError **error);
void java_clear(java_setup *self);

/* The JVM's home by default: the JDK of the build, JAVA_HOME, or that of `java`. NULL if none. */
char *java_default_home(void);

/* The jars that set-up fetched, as a class path; NULL if none. */
char *java_default_classpath(void);

/* The entries of a class path, made absolute, and with each final "*" replaced by its jars. */
GStrv java_classpath_entries(const char *classpath);

/* Unpacks the jar's own CLBlast into a folder apart from the JNI library, and returns its path. */
char *java_unpack_bundled(const char *classpath, char **version, GError **error);

/* A build of JOCLBlast has its classes in target/classes and its natives in nativeLibraries. This
   is the folder of natives for such an entry; NULL if they are in its lib, as in a jar, or absent.
 */
char *java_build_natives(const char *classes);

/* Adds a jar or folder, and a build's natives under the names that they will have in its jar. */
bool java_add_entry(class_path *files, const char *entry, GError **error);
class_path *java_open_classpath(const char *classpath, GError **error);

/* Whether a class path has such an entry, from which a JVM alone cannot load the natives. */
bool java_is_build(const char *classpath);

/* JOCLBlast's JNI library and its own CLBlast for this machine, or NULL. */
const resource *java_jni_resource(const class_path *files);
const resource *java_bundled_resource(const class_path *files);
