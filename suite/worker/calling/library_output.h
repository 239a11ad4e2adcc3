/* A library has no business on its application's standard output and error, except to say why it
   refuses a call. */
#pragma once

#include "caller.h"
#include "outcome.h"

/* Once the library is loaded. */
void library_output_watch(void);

/* False where its output cannot be told from a driver's. */
bool library_output_is_watched(void);

/* After each call of the library; returns its argument. */
call_result library_output_end_call(call_result returned);

/* Moves what the calls since the last time have printed into the outcome, which may be NULL. */
void library_output_take(outcome *result);
