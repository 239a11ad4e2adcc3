/* How a call reaches CLBlast. A binding passes arguments and returns what came back. */
#pragma once

#include "fail.h"
#include "function.h"

/* One argument. Options and sizes are `integer`. A buffer or device is `pointer` itself. Anything
   else is at `pointer`, as C takes it, and is `count` numbers or strings long. */
typedef struct {
    size_t integer;
    void *pointer;
    size_t count;
    bool absent; /* C's null pointer, or Java's null */
} call_value;

typedef struct {
    int status;
    /* The class and message of what was thrown, or NULL. The caller frees it. */
    char *exception;
} call_result;

/* How a call_result's `exception` begins, for each reason to throw. */
typedef struct {
    const char *for_absent, *for_short_array;
    /* When `throwing` is asked for. The status's name follows it. */
    const char *for_status;
} binding_exceptions;

typedef struct {
    const char *name;  /* in test ids */
    const char *title; /* in sentences */
    bool (*has)(const function *called);
    /* An enumerator of clblast_c.h, as the binding's users would get it. */
    bool (*constant)(const char *type, const char *name, int *value);
    /* `values` follow the function's arguments. `throwing` asks for exceptions on a bad status. */
    call_result (*call)(const function *called, const call_value *values, bool throwing);
    /* Runs `task` on each of the `contexts` at once, in threads of the binding's own kind. */
    void (*in_threads)(GThreadFunc task, void *const *contexts, size_t count);
    /* The binding's own name for an enumerator's value, or NULL; the caller frees it. A binding
       that names no values leaves this out. */
    char *(*constant_name)(const char *type, int value);
    /* A binding that throws nothing leaves this out, and is given no case that needs it. */
    const binding_exceptions *throws;
} binding;
