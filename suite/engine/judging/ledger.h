/* All that the user asked for: tests, routines, lines of a file, tuner files, bindings and devices.
   An entry starts unmet, and only a test that ran meets it. Any thread may add to a ledger. */
#pragma once

#include "report.h"
#include "target.h"

typedef GPtrArray *plan_maker(const selection *chosen, GError **error);

typedef struct ledger ledger;

/* `tests` are this shard's part of the `whole` plan, which `plan` made. `device_name` is NULL
   unless the device is one of several that were named. */
ledger *ledger_new(const selection *chosen, plan_maker *plan, const GPtrArray *whole,
                   const GPtrArray *tests, const device *where, const char *device_name);
void ledger_free(ledger *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ledger, ledger_free)

void ledger_note_test(ledger *self, const test *which, const test_result *result,
                      bool binding_is_absent);

/* For one of the user's own calls. `obstacle` is why it did not run, or NULL. */
void ledger_note_call(ledger *self, const blas_case *call, const char *obstacle);

/* Adds PROPERTY_UNMET for each entry that is not met, or PROPERTY_REQUEST if other shards have a
   say in it; and PROPERTY_LEFT_OUT. */
void ledger_settle(const ledger *self, suite_result *suite);
