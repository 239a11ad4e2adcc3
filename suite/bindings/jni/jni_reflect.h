/* What JOCLBlast's classes declare. */
#pragma once

#include "jvm.h"

bool jni_reflect_constant(const char *type, const char *name, int *value);
char *jni_reflect_system_property(const char *name);
/* The names of org.jocl.blast.CLBlast's methods that begin with "CLBlast". */
GStrv jni_reflect_methods(void);
char *jni_reflect_string_for(const char *type, int value);
