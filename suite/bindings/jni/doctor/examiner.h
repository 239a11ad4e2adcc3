/* The doctor's stages for JOCLBlast, and what they learn. */
#pragma once

#include "../java.h"
#include "inventory.h"
#include "stages.h"

typedef struct {
    const char *home, *temporary, *classpath;
    unsigned release;
    inventory *jars;
    bool fits; /* JOCLBlast fits this CLBlast */
} java_facts;

static inline java_facts *java_of(const examination *self) {
    return self->of_binding[BINDING_JNI];
}

stage_function stage_jvm, stage_classpath, stage_natives, stage_temporary, stage_binding,
    stage_classes;
