/* The devices that --as-device has the library take the real one for. */
#pragma once

#include "report.h"
#include "target.h"

/* Whether --as-device means every device. */
bool emulation_means_all(const target_options *options);

/* An array of identity: those of `all` that --as-device names. */
GArray *emulation_named(const target_options *options, const GArray *all, GError **error);

/* The database of a library, where NULL is the system's. It needs no OpenCL device. */
device_database *emulation_read_library(const char *library, GError **error);

/* The database that `options` mean: the source tree's if they name one, else the library's. */
device_database *emulation_read_database(const target_options *options, GError **error);

/* Sets the target's `database` and `emulated`. A baseline gets the devices of its `candidate`,
   which is otherwise NULL. */
bool emulation_choose(target *self, const target *candidate, GError **error);

/* The properties that say which device a suite is about, and what is not emulated. */
void emulation_describe(const target *tested, const emulated_device *as, suite_result *suite);

/* Checks the parameters that the library was seen to pick against the database. */
void emulation_verify(const target *tested, const emulated_device *as,
                      const device_parameters *picked, suite_result *suite);

/* Why the real device cannot run this function with those parameters; NULL if it can. */
char *emulation_beyond_limits(const device *host, const device_parameters *picked,
                              const function *called);
