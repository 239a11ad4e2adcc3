/* The worker's part of a binding: it passes arguments to the library and returns what came back.
   The folder of a binding defines NAME_caller. */
#pragma once

#include "binding.h"
#include "call_value.h"
#include "channel.h"

typedef struct {
    int status;
    /* The class and message of what was thrown, or NULL. The receiver frees it. */
    char *exception;
    /* The status came inside a C++ exception, which a caller in C cannot catch. */
    bool status_was_thrown;
} call_result;

/* How a call_result's `exception` begins, for each reason to throw. */
typedef struct {
    const char *for_absent, *for_short_array;
    /* When exceptions are switched on. The status's name follows it. */
    const char *for_status;
} binding_exceptions;

struct scenario_context;

/* A list ends in a row without a name. */
typedef struct {
    const char *name;
    void (*run)(const struct scenario_context *);
} scenario_function;

#define SCENARIO_DECLARATION(function, ...) void function(const struct scenario_context *self);
#define SCENARIO_FUNCTION(function, ...) {.name = #function, .run = (function)},

typedef struct binding_caller {
    /* Called once, after the driver and the library have been loaded. `setup` has what the
       binding's set-up found, and the members of the worker's own. It fails unless the binding's
       calls go to that library. */
    bool (*open)(const json_t *setup, GError **error);
    bool (*has)(const function *called);
    /* An enumerator, by its name in clblast_c.h, as the binding's users would get it. */
    bool (*constant)(const char *type, const char *name, int *value);
    /* `values` follow the function's arguments. `call` is NULL if the function computes nothing. */
    call_result (*call)(const function *called, const call_value *values, const blas_case *call);

    /* The rest may be NULL. */
    /* Why this library cannot be given the call, though the binding could make it; or NULL. */
    const char *(*obstacle)(const blas_case *call);
    /* Runs `task` on each of the `contexts` at once, in threads of the binding's own kind. */
    void (*in_threads)(GThreadFunc task, void *const *contexts, size_t count);

    /* Finds out what every later worker must know; the members join the binding's set-up. */
    json_t *(*calibrate)(void *queue);
    /* Adds what it has loaded: "calls", the files that its calls go to; the "version" of its
       product, that of its "runtime", and its "native_file"; and a "note" for the report. If
some calls work only because the caller converts their arguments, "converted" has for each such
function the id of the test that shows it, and "unconverted" tells an application what to do. */
    void (*describe)(json_t *answer);
    void (*close)(void);
    /* The binding's own name for an enumerator's value, or NULL; for g_free. */
    char *(*constant_name)(const char *type, int value);
    /* For a binding whose users get its constants from a header of the library: that file, and
       what it calls an enumerator of clblast_c.h, if not the same; interned. */
    const char *header;
    const char *(*spelling)(const char *type, const char *name);
    const binding_exceptions *throws;
    /* A refusal ends the call where it is, so what the operands then hold is unsettled. */
    bool leaves_refused_call;
    /* The functions of the scenarios that only this binding has. */
    const scenario_function *scenarios;

    /* The worker sets these. */
    const binding *about;
    const struct binding_caller *reference;
} binding_caller;
