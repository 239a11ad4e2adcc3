/* What cxx.so, the part of this binding that is written in C++, offers to the worker. */
#pragma once

#include "call_value.h"
#include "tuners.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /* Where the loader found the function of clblast.h; NULL if the library lacks it. */
    const void *address;
    /* Takes the arguments of the C function, and returns the status. It catches nothing. */
    int (*call)(const call_value *values);
} cxx_function;

typedef struct {
    const char *name; /* in clblast_c.h */
    int value;
} cxx_constant;

/* For each function, in the table's order. */
extern const cxx_function conform_cxx_functions[];

/* The values of the options in the clblast.h of the build. The last has no name. */
extern const cxx_constant conform_cxx_constants[];

/* RetrieveParameters. It takes the device, kernel and precision of OverrideParameters, and then a
   pointer to this. */
extern const cxx_function conform_cxx_retrieval;

typedef struct {
    void (*add)(const char *name, size_t value, void *context);
    void *context;
} cxx_receiver;

/* A Tune function takes a pointer to this. */
typedef struct {
    void *queue; /* points to it */
    size_t m, n, k;
    double fraction;
    cxx_receiver receiver;
} cxx_tuning;

/* In single and in complex single precision. */
typedef struct {
    cxx_function real, of_complex;
} cxx_tuner;

/* For each row of tuners.h. */
extern const cxx_tuner conform_cxx_tuners[];

#ifdef __cplusplus
}

const void *override_address() noexcept;
int override_parameters(const call_value *values);
#endif
