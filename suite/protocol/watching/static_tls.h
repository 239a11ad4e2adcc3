/* With an auditor, glibc sizes each thread's static TLS before it has loaded a program's libraries.
   Their variables must then fit into the reserve that is meant for dlopen, which a tunable sets. */
#pragma once

#include <stdlib.h>
#include <string.h>

#define TLS_VARIABLE "GLIBC_TUNABLES"
#define TLS_TUNABLE "glibc.rtld.optional_static_tls="

/* In bytes: glibc's own value, and what `watch` adds. A thread's stack pays for it, so a program
   that needs more gets that from its agent. */
enum { TLS_USUAL_RESERVE = 512, TLS_MARGIN = 2048 };

/* The reserve that this process's environment asks for. The last setting counts. */
static inline size_t tls_reserve(void) {
    size_t reserve = TLS_USUAL_RESERVE;
    for (const char *at = getenv(TLS_VARIABLE); at && (at = strstr(at, TLS_TUNABLE));) {
        at += strlen(TLS_TUNABLE);
        reserve = strtoul(at, NULL, 0);
    }
    return reserve;
}
