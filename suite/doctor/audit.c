#include "audit.h"

#include "doctor.h"

#include <string.h>

void audit_absent_entry(stage_report *stage, const char *owner, const char *entry) {
    const char *seen = phrase("%s names %s, which does not exist", owner, entry);
    if (strchr(entry, '*') &&
        !(g_str_has_suffix(entry, "/*") && g_str_has_prefix(owner, "the class")))
        stage_notice(stage, "classpath-wildcard", seen,
                     "Java expands only a * that is the whole last part of an entry, and none in a "
                     "manifest.",
                     "Write FOLDER/* in quotes on the command line, or name each jar.");
    else
        stage_notice(stage, "classpath-entry-missing", seen,
                     "Java passes over a missing entry in silence, and later finds no class.",
                     strpbrk(entry, ";,") ? "Put ':' between the entries."
                     : strstr(entry, "/~")
                         ? "Write $HOME for ~, which a shell leaves as it is here."
                         : "Correct the path, or put the jar there.");
}

void audit_manifests(stage_report *stage, const inventory *jars) {
    for (guint i = 0; i < jars->absent_entries->len; i++) {
        const absent_entry *each = &g_array_index(jars->absent_entries, absent_entry, i);
        audit_absent_entry(stage, phrase("the manifest of %s", each->manifest), each->entry);
    }
}

static inventory *take_stock(const char *jar, GError **error) {
    g_autoptr(inventory) jars = inventory_new(false);
    return inventory_add(jars, jar, error) && inventory_scan(jars, error) ? g_steal_pointer(&jars)
                                                                          : NULL;
}

diagnosis *doctor_audit(const char *jar, const char *baseline, GError **error) {
    g_autoptr(inventory) jars = take_stock(jar, error);
    g_autoptr(inventory) older = jars && baseline ? take_stock(baseline, error) : NULL;
    if (!jars || (baseline && !older))
        return NULL;
    diagnosis *result = diagnosis_new();
    stage_report *classes = diagnosis_add_stage(result, "classes", "Classes");
    stage_fact(classes, "%s: %u files, %u classes", jar, jars->files->resources->len,
               g_hash_table_size(jars->class_names));
    audit_manifests(classes, jars);
    audit_classes(classes, jars);
    audit_natives(diagnosis_add_stage(result, "natives", "Natives"), jars);
    audit_versions(diagnosis_add_stage(result, "versions", "Versions"), jars);
    if (older)
        audit_baseline(diagnosis_add_stage(result, "baseline", "Baseline"), jars, older);
    return result;
}
