/* Finds the JVM and the jars, and unpacks what a worker needs from them. */
#pragma once

#include "../jvm/java_runtime.h"
#include "class_path.h"
#include "java_options.h"
#include "system.h"

#define JAVA_BLAST_CLASS "org/jocl/blast/CLBlast"

/* Its strings are interned, as are those that the functions here return as const. */
typedef struct {
    const char *home, *jvm_library;
    const char *classpath; /* absolute, with wildcards expanded */
    /* The same for a worker's JVM: as Java can read it, and with the worker's own classes. */
    const char *worker_classpath;
    const char *jni_library; /* a copy in a private folder */
    const char *version;     /* JOCLBlast's, or NULL */
    /* The CLBlast that JOCLBlast's loader takes from the jar when an application uses it: its
       version, or else its name in the jar; and its SHA-256 in hex. NULL if there is none. */
    const char *bundled, *bundled_digest;
    /* Why Java cannot be tested, if neither option was given and the defaults are not there. */
    const char *missing;
} java_setup;

/* `classpath` and `home` are the user's, or NULL. Something that the user named must be usable,
   and so must the default jars if they are there and serve this machine. */
bool java_find(java_setup *self, const char *classpath, const char *home, GError **error);

/* The user's class path, or else the jars that set-up fetched; NULL if none. */
const char *java_classpath(const char *given);

/* Unpacks the jar's own CLBlast into a folder apart from the JNI library, and returns its path. */
char *java_unpack_bundled(char *const *given, char **version, GError **error);

/* A build of JOCLBlast has its classes in target/classes and its natives in nativeLibraries. This
   is the folder of natives for such an entry; NULL if they are in its lib, as in a jar, or absent.
 */
const char *java_build_natives(const char *classes);

/* Adds a jar or folder, and a build's natives under the names that they will have in its jar. */
bool java_add_entry(class_path *files, const char *entry, GError **error);
class_path *java_open_classpath(const char *classpath, GError **error);

/* Whether a class path has such an entry, from which a JVM alone cannot load the natives. */
bool java_is_build(const char *classpath);

/* JOCLBlast's JNI library and its own CLBlast for this machine, or NULL. */
const resource *java_jni_resource(const class_path *files);
const resource *java_bundled_resource(const class_path *files);
