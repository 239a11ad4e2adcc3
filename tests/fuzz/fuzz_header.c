#include "c_header.h"
#include "fuzz_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(c_header) header = c_header_read(fuzz_input_file(data, size), &error);
    fuzz_expect_one(header != NULL, error);
    return 0;
}
