/* The outcomes of cases, kept by what decides them. Devices that get the same program then share
   one run of it, and a run that was interrupted goes on where it stopped. Any thread may call. */
#pragma once

#include "outcome.h"

typedef struct outcome_store outcome_store;

/* Reads what an earlier run with the same `identity` left in the file, which other runs may share.
   With a NULL `path` there is no file. */
outcome_store *outcome_store_open(const char *path, const char *identity, GError **error);
void outcome_store_free(outcome_store *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outcome_store, outcome_store_free)

/* How many outcomes it holds. */
unsigned outcome_store_size(outcome_store *self);

/* A copy, or NULL. */
outcome *outcome_store_get(outcome_store *self, const char *key);
/* The outcome is kept in memory, and its line for the file is added to `unsaved`. */
void outcome_store_put(outcome_store *self, const char *key, const outcome *kept, GString *unsaved);
void outcome_store_save(outcome_store *self, const GString *unsaved);

/* Waits while another thread holds the same program, whose outcomes will then be there. */
void outcome_store_hold(outcome_store *self, const char *program);
void outcome_store_release(outcome_store *self, const char *program);

/* Takes this run's outcomes out of the file, and removes that if it has no others. */
void outcome_store_finish(outcome_store *self);
