#include "fuzz_input.h"
#include "native_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(native_file) library = native_read(fuzz_input_file(data, size), &error);
    fuzz_expect_one(library != NULL, error);
    return 0;
}
