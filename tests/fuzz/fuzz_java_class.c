#include "fuzz_input.h"
#include "java_class.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) contents = g_bytes_new_static(data, size);
    g_autoptr(java_class) parsed = java_class_parse(contents);
    if (parsed)
        g_free(java_class_mangle(parsed->name));
    return 0;
}
