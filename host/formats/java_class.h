/* What a class file declares and refers to, read without a JVM. Names are as in "org/jocl/CL". */
#pragma once

#include "support.h"

typedef struct {
    const char *name;
    unsigned release;          /* the oldest Java that loads it, such as 8 */
    GPtrArray *strings;        /* its string literals */
    GPtrArray *classes;        /* those that it names */
    GPtrArray *calls;          /* as in "org/jocl/LibUtils.loadLibrary(Ljava/lang/String;)V" */
    GPtrArray *methods;        /* its own, in the same form */
    GPtrArray *native_methods; /* bare names */
    GHashTable *constants;     /* the name of each constant int to its value */
    GStringChunk *storage;
} java_class;

/* NULL if the bytes are no whole class file. */
java_class *java_class_parse(GBytes *contents);
void java_class_free(java_class *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(java_class, java_class_free)

/* A class's or method's name as it stands in a JNI function's name. */
char *java_class_mangle(const char *name);
