/* Gives the guest each signal that it would have had in this process's place, and each only once.
 */
#pragma once

#include "support.h"

/* Every signal must be blocked from before the first until after the second. */
bool relay_prepare(GError **error);
void relay_start(GPid guest);

/* Signals are this process's own again. */
void relay_stop(void);

/* Whether a program brings that signal on itself, as by a bad address or `abort`. */
bool relay_is_fault(int number);
