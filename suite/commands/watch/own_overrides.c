#include "own_overrides.h"

#include "each.h"
#include "tuning_sets.h"

char *own_overrides_fault(const blas_case *call) {
    g_autoptr(GPtrArray) overrides = case_overrides(call);
    FOR_EACH_IN (const case_override, each, overrides) {
        tuning_set set;
        g_autoptr(GError) error = NULL;
        if (tuning_set_from_override(each, &set) && !tuning_set_is_valid(&set, &error))
            return g_strdup_printf(
                "it gave CLBlastOverrideParameters a set for %s that the kernel cannot work with, "
                "and CLBlast checks none: %s. clblast_tuner_%s finds valid sets",
                each->kernel, error->message, set.kernel->tuner);
    }
    return NULL;
}
