/* Asks the probe, a process of its own that links nothing under test. It opens the libraries that
   are its arguments, and answers one request:

   {"do": "open", "symbols": [...]}             of the last library: {"path", "missing": [...]}
   {"do": "list"}                               {"platforms": [{"name", "devices": [...]}]}
   {"do": "kernel", "platform": P, "device": D} {"ran": true}
   {"do": "scale", "symbol": NAME}              calls it as CBLAS's SSCAL: {"ran": true} */
#pragma once

#include "worker_process.h"

typedef struct {
    json_t *answer;      /* NULL if there is a problem */
    const char *problem; /* interned */
    bool died, hung;     /* otherwise, the problem is one that the probe reported */
} probe_result;

void probe_result_clear(probe_result *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(probe_result, probe_result_clear)

/* Opens a library with every symbol bound. `symbols`, which may be NULL, are looked up in it. */
probe_result probe_open(const char *library, const GPtrArray *symbols, double timeout);

/* Lists the platforms after opening `first`, if given. With a `driver`, it is the only one that the
   ICD loader knows, and the reason why it does not load is the problem. */
probe_result probe_list(const char *first, const char *driver, double timeout);

/* The same through another ICD loader than the system's. */
probe_result probe_list_through(const char *loader, double timeout);

probe_result probe_kernel(size_t platform, size_t position, double timeout);

/* Calls a function of the library that is like CBLAS's SSCAL, in the environment of such a worker.
 */
probe_result probe_scale(const char *library, const char *symbol, const worker_settings *like,
                         double timeout);

/* The symbols that probe_open did not find, interned. */
GPtrArray *probe_missing(const probe_result *self);
