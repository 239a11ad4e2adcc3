/* What caller.c has loaded, for the checks of this folder. */
#pragma once

#include "../direct/convention.h"

/* JOCLBlast's JNI library. */
const linkage *jni_library(void);

/* How that passes a cl_float2. If the CLBlast differs, its calls are bridged. */
scalar_convention jni_convention(void);
