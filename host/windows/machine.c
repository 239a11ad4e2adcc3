#include "machine.h"

const char *machine_user_name(void) {
    return g_get_user_name();
}

const char *machine_user_home(void) {
    return g_getenv("USERPROFILE");
}

/* Windows has no files for devices. */
void machine_closed_files(G_GNUC_UNUSED const char *pattern, G_GNUC_UNUSED GPtrArray *closed,
                          G_GNUC_UNUSED GPtrArray *groups) {}

/* Only the tests of host libraries ask, and those are for Linux. */
const char *machine_processor(void) {
    return NULL;
}

bool machine_has_features(const char *features) {
    return !*features;
}
