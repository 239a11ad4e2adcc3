#include "fuzz_input.h"
#include "tuning_files.h"

#include <unistd.h>

#define KERNEL "fuzzed-tree/src/database/kernels/xaxpy"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *input = fuzz_input_file(data, size);
    static bool linked;
    if (!linked) {
        g_mkdir_with_parents(KERNEL, 0777);
        unlink(KERNEL "/xaxpy_32.hpp");
        linked = symlink(input, KERNEL "/xaxpy_32.hpp") == 0;
        g_assert_true(linked);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) sets = tuning_files_read("fuzzed-tree", NULL, &error);
    fuzz_expect_one(sets != NULL, error);
    return 0;
}
