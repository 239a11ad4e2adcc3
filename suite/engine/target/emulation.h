/* The devices that --as-device has the library take the real one for. */
#pragma once

#include "report.h"
#include "target.h"

/* The PROPERTY_UNMET of a library that did not ask the suite about its device. */
#define EMULATION_NO_EFFECT                                                                        \
    "--as-device had no effect that could be seen: the library's OpenCL calls do not pass "        \
    "through the suite, as when it links OpenCL statically."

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

/* The same for a device that was looked up elsewhere, with `host` as the target's one real device.
   If the database lacks it, the default that it gets takes its place, which a replay can name. */
const emulated_device *emulation_adopt(target *self, const device *host, const identity *who,
                                       GError **error);

/* For a command that picks devices itself: sets the target's `database`, unless it has one. */
bool emulation_open_database(target *self, GError **error);

/* The position in the target's `emulated` of a device of that database, which is added if need be.
 */
guint emulation_add(target *self, const identity *who);

/* Whether the real device has the shuffles that the emulated one would use. */
bool emulation_has_shuffles(const device *host, const identity *who);

/* The properties that say which device a suite is about, and what is not emulated. */
void emulation_describe(const target *tested, const emulated_device *as, suite_result *suite);

/* The same without a target. `database` may be NULL. */
void emulation_describe_on(const device *host, const target_options *options,
                           const device_database *database, const identity *who,
                           suite_result *suite);

/* Checks the parameters that the library was seen to pick against the database. */
void emulation_verify(const target *tested, const emulated_device *as,
                      const device_parameters *picked, suite_result *suite);

/* Why the real device cannot run this function with those parameters; NULL if it can. */
char *emulation_beyond_limits(const device *host, const device_parameters *picked,
                              const function *called);
