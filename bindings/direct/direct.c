#include "direct.h"

#include "direct_calls.h"
#include "library.h"

#include <string.h>

static bool has(const function *called) {
    return library_symbol(called->symbol) != NULL;
}

static bool constant(G_GNUC_UNUSED const char *type, const char *name, int *value) {
    for (const struct direct_constant *each = direct_constants; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            *value = each->value;
            return true;
        }
    }
    return false;
}

static call_result call(const function *called, const call_value *values,
                        G_GNUC_UNUSED bool throwing) {
    return (call_result){direct_forward(function_position(called), values)};
}

static void in_threads(GThreadFunc task, void *const *contexts, size_t count) {
    g_autofree GThread **threads = g_new(GThread *, count);
    for (size_t i = 0; i < count; i++)
        threads[i] = g_thread_new("caller", task, contexts[i]);
    for (size_t i = 0; i < count; i++)
        g_thread_join(threads[i]);
}

const binding direct_binding = {"direct", "the C API", has, constant, call, in_threads};
