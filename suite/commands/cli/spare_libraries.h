/* The portable tarball has spares of the libraries that a driver or an application may use too. A
   spare could be older than they need, so it serves only where the machine has no such library. */
#pragma once

#include "commands.h"

/* Adds those that are missing to the search path of the processes that this one starts. A copy of
   the program that has no spares does nothing. */
void spare_libraries_offer(const command *which, const options *given);
