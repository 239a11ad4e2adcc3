#include "fixed_mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* The address is only a hint, since MAP_FIXED would replace what lies there. */
void *fixed_mapping_open(const char *path, uintptr_t address, size_t size, GError **error) {
    void *wanted = (void *)address; // NOLINT(performance-no-int-to-ptr)
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    void *start = descriptor < 0
                      ? MAP_FAILED
                      : mmap(wanted, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    if (start == MAP_FAILED)
        return fail_null(error, "cannot map %s: %s", path, g_strerror(cause));
    if (start == wanted)
        return start;
    munmap(start, size);
    return fail_null(error, "cannot map %s: the address %p is taken", path, wanted);
}
