/* What worker.c answers its requests with. */
#pragma once

#include "caller.h"
#include "device_database.h"
#include "queue.h"

/* The bindings that a worker has opened. */
typedef struct {
    binding_caller opened[BINDING_COUNT]; /* one that is not open has no `about` */
} callers;

/* Loads the library and opens the binding, each only once. `setup` is the worker's. */
const binding_caller *callers_open(callers *self, const json_t *setup, binding_id which,
                                   GError **error);
void callers_close(const callers *self);

/* Reads the database of tuned parameters out of the CLBlast that is loaded. It knows the layout of
   GNU's C++ library only, and follows pointers that it finds, so the process must be free to crash.
   It is read once, and lasts for the process. NULL if none is found. */
const device_database *database_of_library(void);

/* The platforms and devices in the request's "avoid" are listed as broken, and not asked anything.
 */
json_t *describe_devices(const json_t *request);

/* The "library", its "core" and its "header", the functions that are "declared_differently" there,
   whether it has its "output_watched", and what the binding adds. */
json_t *describe_loaded(const binding_caller *via);

/* {"defines": " NAME=1 NAME=2", "unseen": B}. The function is called, and its program is refused
   before anything is compiled. "unseen" is true if the call's work bypassed the interposer. */
json_t *parameters_of_function(const binding_caller *via, const device_queue *where,
                               const function *called);

/* {"tuned": B}: whether these defines of GEMM's program come from the device's own entry in the
   library's database. The member is null if the database cannot be read. */
json_t *parameters_are_tuned(cl_device_id device, const function *called, const char *defines);

/* {"identity": [...]}: what the library looks the device up by. */
json_t *parameters_identity(cl_device_id device);

/* Sends an outcome that is not the last for its request. */
void worker_tell_more(const outcome *result);

/* Sends an outcome for each of the cases that it runs, and returns the last. It begins no further
   group once one has an outcome that is not plain. */
json_t *feeder_run(const binding_caller *via, const device_queue *where, const GArray *cases,
                   bool without_kernels);
