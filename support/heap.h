/* Making and freeing what lies on the heap. */
#pragma once

#include <glib.h>

/* A new one with these initialisers; its other members are 0. */
#define NEW(type, ...) ((type *)g_memdup2(&(type){__VA_ARGS__}, sizeof(type)))

static inline void free_each(void *const *pointers, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_free(pointers[i]);
}

/* g_free for each argument. */
#define free_all(...) free_each((void *[]){__VA_ARGS__}, G_N_ELEMENTS(((void *[]){__VA_ARGS__})))

/* The pointer that `expression` gives, which is evaluated by the first caller alone. */
#define ONCE(expression)                                                                           \
    G_GNUC_EXTENSION({                                                                             \
        static void *kept;                                                                         \
        static gsize known;                                                                        \
        if (g_once_init_enter(&known)) {                                                           \
            kept = (expression);                                                                   \
            g_once_init_leave(&known, 1);                                                          \
        }                                                                                          \
        kept;                                                                                      \
    })
