#include "direct_calls.h"
#include "library.h"
#include "system.h"

#include <clblast_c.h>

static scalar_convention of_library;

scalar_convention convention_probe_library(void *queue) {
    raw_caxpy *caxpy = NULL;
    *(void **)&caxpy = library_symbol("CLBlastCaxpy");
    /* One convention finds a null queue; the other a real one, and then that n is 0. */
    void *no_queue = NULL;
    if (SYSTEM_FLOAT2_VARIES && caxpy &&
        caxpy(0, NULL, 0, 1, NULL, 0, 1, (uintptr_t)&no_queue, (uintptr_t)&queue, 0) ==
            CLBlastInvalidDimension) {
        queue = NULL;
        if (caxpy(0, NULL, 0, 1, NULL, 0, 1, (uintptr_t)&no_queue, (uintptr_t)&queue, 0) ==
            CLBlastInvalidCommandQueue)
            return ON_STACK;
    }
    return IN_REGISTER;
}

void convention_set_library(scalar_convention convention) {
    of_library = convention;
}

scalar_convention convention_of_library(void) {
    return of_library;
}

any_function *convention_bridge(const function *called, scalar_convention caller) {
    return caller == of_library ? NULL : direct_thunks[function_position(called)][caller].bridge;
}

void convention_bridge_all(const linkage *wrapper, scalar_convention caller) {
    FOR_EACH (const function, called, function_table())
        if (convention_bridge(called, caller))
            linkage_redirect(wrapper, called->symbol, convention_bridge(called, caller));
}

int direct_forward(size_t position, const call_value *values) {
    any_function *entry = NULL;
    *(void **)&entry = library_symbol(function_at(position)->symbol);
    return direct_thunks[position][of_library].call(entry, values);
}
