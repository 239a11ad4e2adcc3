#include "defects.h"
#include "fuzz_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autoptr(GError) error = NULL;
    bool read = defects_read(defects, fuzz_input_file(data, size), &error);
    fuzz_expect_one(read, error);
    for (guint i = 0; read && i < defects->len; i++) {
        defect_affects(defects->pdata[i],
                       &(defect_context){.clblast_version = "1.5.3", .device = "Acme"});
        g_free(defect_describe(defects->pdata[i]));
    }
    return 0;
}
