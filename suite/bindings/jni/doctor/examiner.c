#include "audit.h"

static const stage_row stages[] = {
    {"jvm", "JVM", stage_jvm},
    {"classpath", "Class path", stage_classpath},
    {"natives", "Natives", stage_natives, {stage_classpath}},
    {"temporary", "java.io.tmpdir", stage_temporary, {stage_jvm, stage_classpath}},
    {"binding", "Binding", stage_binding, {stage_clblast, stage_classpath}},
    {"classes",
     "Classes",
     stage_classes,
     {stage_loader, stage_kernel_cache, stage_jvm, stage_natives},
     .slow = true},
    {"java_call",
     "Java call",
     stage_java_call,
     {stage_routine, stage_binding, stage_classes},
     .slow = true},
    {0},
};

static void *begin(void) {
    return g_new0(java_facts, 1);
}

static void end(void *kept) {
    g_clear_pointer(&((java_facts *)kept)->jars, inventory_free);
    g_free(kept);
}

const binding_examiner jni_examiner = {
    .stages = stages, .begin = begin, .end = end, .audit = audit_jar};
