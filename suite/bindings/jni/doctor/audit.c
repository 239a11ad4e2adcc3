#include "audit.h"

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
    FOR_EACH (const absent_entry, each, jars->absent_entries)
        audit_absent_entry(stage, phrase("the manifest of %s", each->manifest), each->entry);
}

static inventory *take_stock(const char *jar, GError **error) {
    g_autoptr(inventory) jars = inventory_new(false);
    return inventory_add(jars, jar, error) && inventory_scan(jars, error) ? g_steal_pointer(&jars)
                                                                          : NULL;
}

/* With no JNI library every other check is empty, and so is each check of a platform that has only
   the libraries that one would need. */
static void check_anything_loads(stage_report *stage, const inventory *jars, const char *jar) {
    if (jars->natives->len == 0)
        stage_notice(stage, "no-natives", phrase("%s holds no native library at all", jar),
                     "It is not the jar with the natives, or they were not packed. Nothing could "
                     "be audited.",
                     "Name the jar that holds the natives, or pack them into its lib folder.");
    g_autoptr(GPtrArray) served = inventory_platforms(jars, NULL);
    FOR_EACH_IN (const packed_native, each, jars->natives)
        if (each->named_platform && !g_ptr_array_find(served, each->named_platform, NULL))
            stage_notice(
                stage, "natives-dropped",
                phrase("the jar has %s, but no JNI library for %s", each->label,
                       each->named_platform),
                "The JNI library for that platform was not packed, or a filter dropped it.",
                "Pack it into the jar's lib folder.");
}

diagnosis *audit_jar(const char *jar, const char *baseline, GError **error) {
    g_autoptr(inventory) jars = take_stock(jar, error);
    g_autoptr(inventory) older = jars && baseline ? take_stock(baseline, error) : NULL;
    if (!jars || (baseline && !older))
        return NULL;
    if (older && older->natives->len == 0)
        return fail_null(error, "--baseline %s holds no native library to compare with", baseline);
    diagnosis *result = diagnosis_new();
    stage_report *classes = diagnosis_add_stage(result, "classes", "Classes");
    stage_fact(classes, "%s: %u files, %u classes", jar, jars->files->resources->len,
               g_hash_table_size(jars->class_names));
    audit_manifests(classes, jars);
    audit_classes(classes, jars);
    stage_report *natives = diagnosis_add_stage(result, "natives", "Natives");
    audit_natives(natives, jars);
    audit_common_platforms(natives, jars);
    /* An earlier finding, such as a class without its natives, says it better. */
    if (diagnosis_fault_count(result) == 0)
        check_anything_loads(natives, jars, jar);
    audit_versions(diagnosis_add_stage(result, "versions", "Versions"), jars);
    if (older)
        audit_baseline(diagnosis_add_stage(result, "baseline", "Baseline"), jars, older);
    return result;
}
