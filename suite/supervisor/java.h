/* Finds the JVM and the jars, and unpacks what a worker needs from them. */
#pragma once

#include "fail.h"

typedef struct {
    char *home;
    char *jvm_library;
    char *classpath;   /* absolute, with wildcards expanded */
    char *jni_library; /* a copy in a private folder */
    char *version;     /* JOCLBlast's, or NULL */
    /* Why Java cannot be tested, if neither option was given and the defaults are not there. */
    char *missing;
} java_setup;

/* `classpath` and `home` are the user's, or NULL. Something that the user named must be usable. */
bool java_find(java_setup *self, const char *classpath, const char *home, GError **error);
void java_clear(java_setup *self);

/* The JVM's home by default: the JDK of the build, JAVA_HOME, or that of `java`. NULL if none. */
char *java_default_home(void);

/* The jars that set-up fetched, with ':' between them; NULL if none. */
char *java_default_classpath(void);

/* The entries of a class path, made absolute, and with each final "*" replaced by its jars. */
GStrv java_classpath_entries(const char *classpath);

/* Unpacks the jar's own CLBlast into a folder apart from the JNI library, and returns its path. */
char *java_unpack_bundled(const char *classpath, char **version, GError **error);
