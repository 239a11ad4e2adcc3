/* The checks of an inventory, which `doctor` and `doctor --jar` share. */
#pragma once

#include "../java.h"
#include "inventory.h"
#include "stages.h"

/* The Class-Path entries of manifests. */
void audit_manifests(stage_report *stage, const inventory *jars);

/* An entry that `owner` names and that does not exist. */
void audit_absent_entry(stage_report *stage, const char *owner, const char *entry);

/* Classes and natives that were dropped or relocated, or are present twice. */
void audit_classes(stage_report *stage, const inventory *jars);

/* Each native library's place, architecture and dependencies. */
void audit_natives(stage_report *stage, const inventory *jars);
void audit_common_platforms(stage_report *stage, const inventory *jars);
void audit_host_is_served(stage_report *stage, const inventory *jars);

/* Whether natives and classes, and JOCL and JOCLBlast, are of releases that fit. */
void audit_versions(stage_report *stage, const inventory *jars);
void audit_baseline(stage_report *stage, const inventory *jars, const inventory *older);

void audit_binding_newer(stage_report *stage, const packed_native *jni, const char *library,
                         GPtrArray *missing);

/* All of those on one jar. `baseline` may be NULL. NULL if either jar is refused. */
diagnosis *audit_jar(const char *jar, const char *baseline, GError **error);

/* The doctor's stages for JOCLBlast, and what they learn. */
typedef struct {
    const char *home, *temporary, *classpath;
    unsigned release;
    inventory *jars;
} java_facts;

static inline java_facts *java_of(const examination *self) {
    return self->of_binding[BINDING_JNI];
}

stage_function stage_jvm, stage_classpath, stage_natives, stage_temporary, stage_binding,
    stage_classes, stage_java_call;
