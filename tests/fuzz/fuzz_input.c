#include "fuzz_input.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

const char *fuzz_input_file(const uint8_t *data, size_t size) {
    static int file;
    static char *path;
    if (!path) {
        file = memfd_create("input", 0);
        path = g_strdup_printf("/proc/self/fd/%d", file);
    }
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size)
        abort();
    return path;
}

void fuzz_expect_one(gboolean succeeded, const GError *error) {
    g_assert_true(succeeded ? !error : error && *error->message);
}
