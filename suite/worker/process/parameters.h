/* The worker's answers about the kernel parameters that the library picks for the device. */
#pragma once

#include "caller.h"
#include "queue.h"

/* {"defines": " NAME=1 NAME=2", "unseen": B}. The function is called, and its program is refused
   before anything is compiled. "unseen" is true if the call's work bypassed the interposer. */
json_t *parameters_of_function(const binding_caller *via, const device_queue *where,
                               const function *called);

/* {"tuned": B}: whether these defines of GEMM's program come from the device's own entry in the
   library's database. The member is null if the database cannot be read. */
json_t *parameters_are_tuned(cl_device_id device, const function *called, const char *defines);
