#include "fuzz_input.h"
#include "sites.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GArray) sites = g_array_new(true, false, sizeof(site));
    g_auto(site_pool) pool = site_pool_new();
    const char *probed = sites_find(text, 1, sites, &pool);
    g_assert_true(strlen(probed) >= strlen(text));
    FOR_EACH (const site, each, sites)
        g_assert_true(each->id && each->mark && each->mark < pool.marks);
    return 0;
}
