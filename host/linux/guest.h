/* A user's program, run as if by its shell: with this process's streams, terminal and signals. */
#pragma once

#include "support.h"

/* There is one at a time. Until it has ended, signals that are sent to this process go on to it. */
bool guest_start(char **arguments, char **environment, GError **error);

typedef struct {
    const char *failure; /* NULL for status 0, or else such as "died of SIGSEGV"; interned */
    bool crashed;        /* by a signal that a program brings on itself */
    bool from_outside;   /* by any other signal */
    bool as_loader_does; /* with the status of a dynamic loader that gives up */
} guest_end;

/* Does not wait. */
bool guest_has_ended(guest_end *end);

GPid guest_process(void);

/* The guest's descendants that live now, as an array of GPid. Those whose parent has gone are among
 * them. */
GArray *guest_descendants(void);
