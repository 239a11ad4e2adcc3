/* Making and freeing what lies on the heap. */
#pragma once

#include <glib.h>

/* A new one with these initialisers; its other members are 0. */
#define NEW(type, ...) ((type *)g_memdup2(&(type){__VA_ARGS__}, sizeof(type)))

/* g_free for each argument. */
#define free_all(...) free_each((void *[]){__VA_ARGS__}, G_N_ELEMENTS(((void *[]){__VA_ARGS__})))
void free_each(void *const *pointers, size_t count);

/* The pointer that `expression` gives, which is evaluated by the first caller alone. */
#define ONCE(expression)                                                                           \
    G_GNUC_EXTENSION({                                                                             \
        static once_value state;                                                                   \
        once_begin(&state) ? once_end(&state, expression) : state.kept;                            \
    })

typedef struct {
    gsize known;
    void *kept;
} once_value;

gboolean once_begin(once_value *self);
void *once_end(once_value *self, void *made);
