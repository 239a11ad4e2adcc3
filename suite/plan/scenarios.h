/* The tests that are no list of cases. The worker implements each under the name GROUP.ASPECT, and
   runs it in a process of its own. */
#pragma once

#include "plan.h"

enum {
    DIRECT_ONLY = 1 << BINDING_DIRECT,
    JNI_ONLY = 1 << BINDING_JNI,
    EVERY_BINDING = DIRECT_ONLY | JNI_ONLY
};

typedef struct scenario {
    group_id group;
    const char *aspect;
    /* It is a test for each subject. Spaces separate them, and the first `quick_subjects` are in
       the quick tier. */
    const char *subjects;
    unsigned quick_subjects;
    unsigned bindings;
    /* Globs for the functions that it calls besides its subject. */
    const char *calls;
    /* How many devices of one platform it needs, if more than one. */
    unsigned devices;
    /* It also uses a device of each other platform. */
    bool other_platforms;
    /* It builds too many programs to have the driver make a binary of each. */
    bool many_programs;
} scenario;

/* Each list ends in a row without an aspect. suite/loading implements the second. */
extern const scenario scenarios[], loading_scenarios[];
