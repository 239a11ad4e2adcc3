#include "fuzz_input.h"
#include "junit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(report) read = junit_read(fuzz_input_file(data, size), &error);
    fuzz_expect_one(read != NULL, error);
    if (read)
        report_exit_status(read);
    return 0;
}
