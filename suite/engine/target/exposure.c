#include "exposure.h"

#include "tuning_database.h"

#include <string.h>

char *exposure_precisions(const defect *known, const device_parameters *own) {
    GString *letters = g_string_new(NULL);
    for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++)
        if (defect_can_happen(known, type->letter, own))
            g_string_append(letters, type->letter);
    return g_string_free(letters, false);
}

static void add_device(const target *tested, const identity *who, const device_database *now,
                       const device_database *old, report *results) {
    g_autoptr(device_parameters) later = device_database_parameters(now, who),
                                 earlier = device_database_parameters(old, who);
    defect_context context = {.clblast_version = tested->version, .device = identity_title(who)};
    FOR_EACH_IN (const defect, known, tested->defects) {
        if (known->binding || !defect_affects(known, &context))
            continue;
        g_autofree char *has = exposure_precisions(known, later),
                        *had = exposure_precisions(known, earlier);
        g_autoptr(GString) added = g_string_new(NULL);
        for (const char *letter = has; *letter; letter++)
            if (!strchr(had, *letter))
                g_string_append_printf(added, " %c", *letter);
        if (added->len)
            suite_add_property(
                results->suites->pdata[0], PROPERTY_NEWLY_EXPOSED,
                phrase("%s now gets parameters that meet the condition of %s, in precision%s.",
                       identity_title(who), known->id, added->str));
    }
}

bool exposure_report_new(const target *tested, const char *tree, const char *older_tree,
                         report *results, GError **error) {
    if (!tuning_database_is_tree(tree) || !tuning_database_is_tree(older_tree))
        return true;
    g_autoptr(device_database) now = tuning_database_read(tree, error),
                               old = now ? tuning_database_read(older_tree, error) : NULL;
    if (!old)
        return false;
    g_autoptr(GArray) devices = device_database_identities(now);
    FOR_EACH (const identity, who, devices) {
        g_autoptr(GPtrArray) changed = device_database_differences(now, old, who);
        if (changed->len)
            add_device(tested, who, now, old, results);
    }
    return true;
}
