#include "allowance.h"

#include "win32.h"

/* GLib counts those of the process's affinity mask. */
unsigned allowance_processors(void) {
    return g_get_num_processors();
}

static MEMORYSTATUSEX memory_status(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status;
}

size_t allowance_memory(void) {
    return memory_status().ullTotalPhys;
}

double allowance_free_memory(void) {
    return (double)memory_status().ullAvailPhys;
}
