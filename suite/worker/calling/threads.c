#include "caller.h"

void caller_in_threads(GThreadFunc task, void *const *contexts, size_t count) {
    g_autofree GThread **threads = g_new(GThread *, count);
    for (size_t i = 0; i < count; i++)
        threads[i] = g_thread_new("caller", task, contexts[i]);
    for (size_t i = 0; i < count; i++)
        g_thread_join(threads[i]);
}
