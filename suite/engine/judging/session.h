/* One job: a worker at a time, replaced whenever it dies or is in no state for the next case. */
#pragma once

#include "outcome_store.h"
#include "own_parameters.h"
#include "worker_output.h"

/* The note of a test that ran on a driver's virtual devices; interned. */
const char *session_virtual_devices_note(void);

typedef struct session session;

session *session_new(const target *tested, const worker_settings *settings);
void session_free(session *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(session, session_free)

/* Its worker for the reference binding, for questions before the first case. */
own_worker session_own_worker(session *self);

/* A crash or time-out is a finding. NULL means that the run was interrupted. */
outcome *session_run_case(session *self, binding_id via, const blas_case *call);

/* Returns whether it wants the next outcome. */
typedef bool session_listener(void *context, const blas_case *call, outcome *came);

/* Runs the first of these cases, and as many of the next as the worker can be sent at once, so that
   it does not wait between them. The action is REQUEST_CASE or REQUEST_LAUNCHES. Returns how many
   ran: 0 if the run was interrupted. */
size_t session_run_cases(session *self, binding_id via, const blas_case *calls, size_t most,
                         const char *action, session_listener *listener, void *context);

/* As session_run_case, but never with an outcome from a store. */
outcome *session_repeat_case(session *self, binding_id via, const blas_case *call);

/* Any request about a case, in two halves, so that several sessions can work at once. */
void session_post(session *self, binding_id via, const blas_case *call, const char *action);
void session_post_all(session *self, binding_id via, const blas_case *calls, size_t count,
                      const char *action);
outcome *session_collect(session *self);

typedef struct {
    outcome_store *store;
    const char *program;
    GString *unsaved; /* see outcome_store_put */
} shared_outcomes;

/* From now on, cases that the store has under that program are not run, and others are added to it.
 * NULL ends this. */
void session_share(session *self, const shared_outcomes *with);

/* Runs it in a worker of its own, and sees that worker exit. */
outcome *session_run_scenario(session *self, const test *which);

/* Names the test that the following cases belong to. They run on the data of its capture, if it has
 * one. */
void session_begin_test(session *self, const test *which);

/* Lets the worker exit. If that goes wrong and `result` is given, it gets the finding; otherwise it
 * becomes a bad_exit. */
void session_retire(session *self, outcome *result);

/* Kills the worker, so that how it would have exited is not judged. */
void session_discard(session *self);

/* Retires the worker if compiled programs have made it large.  */
void session_limit_memory(session *self);

/* A worker that crashed or hung at exit, and the tests that it had run. */
typedef struct {
    outcome *death;
    GPtrArray *tests;
} bad_exit;

/* An array of bad_exit, which the session owns. */
const GPtrArray *session_bad_exits(const session *self);
