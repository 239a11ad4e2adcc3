/* `watch --as-device`: which device the agents answer as, and what the report says about that. */
#pragma once

#include "report.h"
#include "target.h"
#include "watched_calls.h"

typedef struct as_device as_device;

/* Looks up the one device that `options` name, and puts its answers into the table. */
as_device *as_device_new(const target_options *options, const char *program, call_table *table,
                         GError **error);
void as_device_free(as_device *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(as_device, as_device_free)

const identity *as_device_identity(const as_device *self);

/* Once the program has ended: the properties that `run` has, and whether each library that the
   program called took its device for that one. */
void as_device_describe(const as_device *self, const watched_calls *seen, suite_result *suite);
