/* The checks of an inventory, which `doctor` and `doctor --jar` share. */
#pragma once

#include "inventory.h"

/* The Class-Path entries of manifests. */
void audit_manifests(stage_report *stage, const inventory *jars);

/* An entry that `owner` names and that does not exist. */
void audit_absent_entry(stage_report *stage, const char *owner, const char *entry);

/* Classes and natives that were dropped or relocated, or are present twice. */
void audit_classes(stage_report *stage, const inventory *jars);

/* Each native library's place, architecture and dependencies. */
void audit_natives(stage_report *stage, const inventory *jars);
void audit_host_is_served(stage_report *stage, const inventory *jars);

/* Whether natives and classes, and JOCL and JOCLBlast, are of releases that fit. */
void audit_versions(stage_report *stage, const inventory *jars);
void audit_baseline(stage_report *stage, const inventory *jars, const inventory *older);

/* The names of CLBlast's functions that a library imports. */
GPtrArray *audit_clblast_imports(const native_file *file);
void audit_binding_newer(stage_report *stage, const packed_native *jni, const char *library,
                         GPtrArray *missing);

/* All of those on one jar. `baseline` may be NULL. NULL if either jar is refused. */
diagnosis *audit_jar(const char *jar, const char *baseline, GError **error);
