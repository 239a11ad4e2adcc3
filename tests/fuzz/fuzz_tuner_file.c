#include "fuzz_input.h"
#include "tuning_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) sets = tuning_files_read(fuzz_input_file(data, size), NULL, &error);
    fuzz_expect_one(sets != NULL, error);
    /* No set that is accepted may divide by zero. */
    for (guint i = 0; sets && i < sets->len; i++) {
        const tuning_set *set = sets->pdata[i];
        set->kernel->needs(set->values);
    }
    return 0;
}
