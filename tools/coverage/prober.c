#include "prober.h"

#include "probing.h"
#include "source_binaries.h"

__attribute__((constructor)) static void begin(void) {
    if (!g_getenv(PROBER_FOLDER))
        return;
    probing_begin(g_getenv(PROBER_FOLDER), NULL);
    source_binaries_enable();
}
