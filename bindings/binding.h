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

typedef struct {
    const char *name;
    bool (*has)(const function *called);
    /* An enumerator of clblast_c.h, as the binding's users would get it. */
    bool (*constant)(const char *type, const char *name, int *value);
    /* `values` follow the function's arguments. `throwing` asks for exceptions on a bad status. */
    call_result (*call)(const function *called, const call_value *values, bool throwing);
    /* Runs `task` on each of the `contexts` at once, in threads of the binding's own kind. */
    void (*in_threads)(GThreadFunc task, void *const *contexts, size_t count);
} binding;
