/* How the supervisor finds a JVM, and spells class paths for it. Strings that are returned as const
   are interned. */
#pragma once

#include "support.h"

typedef struct {
    const char *home, *library;
    const char *missing; /* why no binding in Java can be tested, or NULL */
} java_runtime;

/* `given` is the value of --java-home, or NULL. It fails only if that holds no JVM. */
bool java_runtime_find(java_runtime *self, const char *given, GError **error);

/* The user's JVM, or else the JDK of the build, JAVA_HOME, or that of `java`. NULL if none. */
const char *java_home(const char *given);

/* The entries of a class path, made absolute, and with each final "*" replaced by its jars. */
GStrv java_classpath_entries(const char *classpath);
const char *java_expand_classpath(const char *classpath);

/* The jars that set-up has fetched into a folder of the installation; NULL if none. */
const char *java_installed_jars(const char *folder);

/* `jar`, and then the entries in which no file matches the glob `classes`. */
const char *java_classpath_replacing(const char *classpath, const char *classes, const char *jar);

/* A JVM cannot open a file whose path is not in its locale's encoding, such as one in a folder with
   a Latin-1 name. So this is the file or folder itself if its path suits Java, else a copy. */
const char *java_readable_file(const char *path, GError **error);

/* A class path of the `entries`, each through java_readable_file. Interned. */
const char *java_readable_classpath(const char *const *entries, GError **error);

/* A class path as a worker's JVM can read it, with the worker's own classes. */
const char *java_worker_classpath(const char *classpath, GError **error);
