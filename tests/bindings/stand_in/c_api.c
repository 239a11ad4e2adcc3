#include "faults.h"

#include <clblast_c.h>
#include <dlfcn.h>
#include <glib.h>
#include <string.h>

#define CALLED_BY "called_by:"

bool fault_is(const char *name) {
    return g_strcmp0(g_getenv("FAULT"), name) == 0;
}

bool fault_is_for_caller(const void *address) {
    const char *fault = g_getenv("FAULT");
    Dl_info place;
    return fault && g_str_has_prefix(fault, CALLED_BY) && dladdr(address, &place) &&
           g_pattern_match_simple(fault + strlen(CALLED_BY), place.dli_fname);
}

CLBlastStatusCode CLBlastSaxpy(size_t n, float alpha, cl_mem x_buffer, size_t x_offset,
                               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                               cl_command_queue *queue, cl_event *event) {
    __typeof__(&CLBlastSaxpy) real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "CLBlastSaxpy");
    bool wrong = fault_is("c_api") || fault_is_for_caller(__builtin_return_address(0));
    return real(n, wrong ? -alpha : alpha, x_buffer, x_offset, x_inc, y_buffer, y_offset, y_inc,
                queue, event);
}
