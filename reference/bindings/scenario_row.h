/* A scenario is a test that is no list of cases, and runs in a process of its own. It is declared
   once, as a line ROW(FUNCTION, MEMBERS...) in a list that is a macro. The supervisor expands the
   list into rows, and the worker into functions, so one without its function does not link. */
#pragma once

#include <stdbool.h>

typedef enum {
    GROUP_NUMERIC,
    GROUP_ARGUMENTS,
    GROUP_CONSTANTS,
    GROUP_API,
    GROUP_EVENTS,
    GROUP_DEVICES,
    GROUP_THREADS,
    GROUP_CACHE,
    GROUP_TUNING,
    GROUP_LOADING,
    GROUP_COUNT,
} group_id;

/* Ends in NULL. */
extern const char *const group_words[];

/* A list ends in a row without a name. */
typedef struct scenario {
    const char *name; /* of its function */
    group_id group;
    const char *aspect;
    /* It is a test for each subject. Spaces separate them, and the first `quick_subjects` are in
       the quick tier. */
    const char *subjects;
    unsigned quick_subjects;
    bool only_in_full;
    const char *also_in_standard; /* the one subject to which that does not apply */
    /* The capabilities that a binding needs to have this test. */
    unsigned needs;
    /* Globs for the functions that it calls besides its subject. */
    const char *calls;
    /* How many devices of one platform it needs, if more than one. */
    unsigned devices;
    /* It also uses a device of each other platform. */
    bool other_platforms;
    /* It builds too many programs to have the driver make a binary of each. */
    bool many_programs;
    /* The binding's set-up runs it, and no worker. */
    bool without_worker;
} scenario;

#define SCENARIO_ROW(function, in_group, named, ...)                                               \
    {.name = #function, .group = (in_group), .aspect = (named), __VA_ARGS__},
