#include "tested_library.h"

const char *library_property(const library_row *kind, const char *what) {
    return interned(g_strjoin("_", library_is_on_host(kind) ? "library" : kind->key, what, NULL));
}

tested_library suite_library(const suite_result *suite) {
    const char *key = suite_property(suite, PROPERTY_LIBRARY_KIND);
    const library_row *kind = key ? library_row_named(key) : LIBRARY_CLBLAST;
    return (tested_library){kind, suite_property(suite, library_property(kind, NULL)),
                            suite_property(suite, library_property(kind, "version")),
                            suite_property(suite, library_property(kind, "digest"))};
}

const char *report_device_word(const report *self) {
    return report_property(self, PROPERTY_LIBRARY_KIND) ? "kernel set" : "device";
}
