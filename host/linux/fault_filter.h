/* A first look at each SIGSEGV, ahead of whichever handler the process has, now or later. */
#pragma once

#include <stdbool.h>

/* Runs in a signal handler. True if it has dealt with the fault, and the access is to be repeated.
 */
typedef bool fault_filter(void *address);

/* A process has one filter, for good. A fault that it declines goes where it would have gone
   without it. */
void fault_filter_install(fault_filter *first);
