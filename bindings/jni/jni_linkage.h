/* Binds JOCLBlast's JNI library to the CLBlast under test, and proves that it is bound. */
#pragma once

#include "jni_binding.h"

/* Loads the JNI library before the JVM does, so that the jar's own CLBlast is never unpacked. */
bool jni_linkage_load(const jni_setup *setup, GError **error);

/* False if the CLBlast lacks some imports. Binding is then lazy, so that the rest can be tested. */
bool jni_linkage_is_eager(void);

/* Fails if Java uses another JNI library, or if a filled slot points outside the loaded CLBlast. */
bool jni_linkage_verify(GError **error);

char *jni_linkage_called_files(void);

/* Points the JNI library's calls of a function at `target`, and returns where they went before;
   NULL, with nothing changed, if it makes none. */
any_function *jni_linkage_redirect(const function *called, any_function *target);
