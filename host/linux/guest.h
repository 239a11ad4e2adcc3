/* A user's program, run as if by its shell: with this process's streams, terminal and signals. */
#pragma once

#include "support.h"

/* There is one at a time. Until it has ended, signals that are sent to this process go on to it. */
bool guest_start(char **arguments, char **environment, GError **error);

/* Does not wait. Once it is true, `failure` is NULL for status 0, or else such as "died of
 * SIGSEGV". */
bool guest_has_ended(char **failure);

GPid guest_process(void);

/* The guest's descendants that live now, as an array of GPid. Those whose parent has gone are among
 * them. */
GArray *guest_descendants(void);
