/* CLBlast's database: the kernel parameters that it ships for each device. */
#pragma once

#include "device_parameters.h"
#include "identity.h"

#include <jansson.h>

typedef struct device_database device_database;

device_database *device_database_new(void);
void device_database_free(device_database *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(device_database, device_database_free)

/* The set must have a kernel and a precision. */
void device_database_add(device_database *self, identity owner, const tuning_set *set);

/* An array of identity: each device and each default once, in the order of their titles. */
GArray *device_database_identities(const device_database *self);

/* The owner's own entry, or NULL. */
const tuning_set *device_database_entry(const device_database *self, identity owner,
                                        const kernel_family *kernel, const precision *type);

/* Whether it is among those. */
bool device_database_knows(const device_database *self, const identity *who);

/* The device itself if it is, or else the nearest default of its vendor, if there is one. */
identity device_database_nearest(const device_database *self, const identity *who);

/* What such a device gets: its own entry, or else the nearest default. NULL if there is none. */
const tuning_set *device_database_lookup(const device_database *self, const identity *who,
                                         const kernel_family *kernel, const precision *type);

/* The same for every kernel and precision. */
device_parameters *device_database_parameters(const device_database *self, const identity *who);

/* The sets that `who` gets from `self` and not from `other`, which may be NULL. The array does not
   own them. */
GPtrArray *device_database_differences(const device_database *self, const device_database *other,
                                       const identity *who);

/* Whether some device of that name has an entry with exactly these values. */
bool device_database_has(const device_database *self, const char *name, const tuning_set *set);

json_t *device_database_to_json(const device_database *self);
device_database *device_database_from_json(const json_t *entries);

json_t *identity_to_json(const identity *self);
identity identity_from_json(const json_t *parts);
