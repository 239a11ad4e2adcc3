/* Calls through JOCLBlast, in a JVM inside this process. */
#pragma once

#include "direct/convention.h"

typedef struct {
    const char *jvm_library;
    const char *classpath; /* with native-task.jar */
    /* JOCLBlast's JNI library, in a private folder that holds no libclblast. */
    const char *jni_library;
    /* The folder of placeholder.so. */
    const char *home;
} jni_setup;

typedef struct {
    binding calls;
    /* The files that the JNI library's relocated slots point into, with ", " between them. */
    const char *called_files;
    char *(*system_property)(const char *name);
    /* The names of org.jocl.blast.CLBlast's methods that begin with "CLBlast". */
    GStrv (*methods)(void);
    void (*close)(void);
    /* How the JNI library passes a cl_float2. If the CLBlast differs, its calls are bridged. */
    scalar_convention convention;
} jni_binding;

/* Starts the JVM, once, after library_load and after OpenCL has started: PoCL would otherwise take
   the JVM's signal handlers. It fails unless the JNI library is bound to the loaded CLBlast. */
const jni_binding *jni_open(const jni_setup *setup, GError **error);
