#include "layers.h"

static bool any_says(binding_id failing, const second_opinion *opinions, second_opinion what) {
    FOR_EACH_BINDING (id)
        if (id != failing && opinions[id] == what)
            return true;
    return false;
}

binding_id layers_at_fault(binding_id failing, const second_opinion *opinions, bool *known) {
    bool any_fails = any_says(failing, opinions, ALSO_FAILS),
         any_passes = any_says(failing, opinions, PASSES);
    *known = any_fails || any_passes;
    binding_id lowest = failing;
    for (binding_id below = binding_named(bindings[failing]->wraps); below != BINDING_COUNT;
         below = binding_named(bindings[below]->wraps)) {
        if (opinions[below] == PASSES)
            return lowest;
        if (opinions[below] == ALSO_FAILS)
            lowest = below;
    }
    /* Nothing below is known to work, so only a binding that fails alone is at fault itself. */
    return any_passes && !any_fails ? failing : BINDING_COUNT;
}

static void append_those(GString *text, binding_id failing, const second_opinion *opinions,
                         second_opinion what, const char *opening) {
    size_t start = text->len;
    FOR_EACH_BINDING (id)
        if (id != failing && opinions[id] == what)
            g_string_append_printf(text, "%s%s", text->len == start ? opening : ", ",
                                   bindings[id]->title);
    if (text->len > start)
        g_string_append_c(text, '.');
}

void layers_describe(binding_id failing, const second_opinion *opinions, GString *text) {
    bool known = false;
    binding_id layer = layers_at_fault(failing, opinions, &known);
    append_those(text, failing, opinions, ALSO_FAILS, "\nIt also fails through ");
    append_those(text, failing, opinions, PASSES, "\nIt passes through ");
    if (known && layer == BINDING_COUNT)
        g_string_append_printf(text, "\nSo the fault lies in %s, and in no one binding.",
                               binding_is_on_host(failing) ? "the library" : "CLBlast or below it");
    else if (known)
        g_string_append_printf(text, "\nSo the fault lies in %s.", bindings[layer]->title);
}

blas_case layers_plain_case(const blas_case *call) {
    blas_case plain = *call;
    plain.empty = plain.reversed = 0;
    plain.arrays = ARRAYS_PLAIN;
    plain.result = 0;
    return plain;
}
