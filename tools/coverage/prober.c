#include "prober.h"

#include "probing.h"

__attribute__((constructor)) static void begin(void) {
    if (g_getenv(PROBER_FOLDER))
        probing_begin(g_getenv(PROBER_FOLDER), NULL);
}
