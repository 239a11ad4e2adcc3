/* The libraries and devices on which the shipped defects are tried: the system's CLBlast, or those
 * that CONFORM_RELEASES lists with ':' between them. CONFORM_OTHER_DEVICE names a second device,
 * for half precision and for large buffers. */
#pragma once

#include "defects.h"

#include "harness.h"

typedef struct {
    const defect *known;
    /* Options that choose a library and a device that have it. */
    const char *const *options;
} site;

/* Runs the program with those options after the arguments. */
finished *site_run(const site *self, const char *const *environment, const char *const *arguments);

/* Runs a cmocka test for each `wanted` defect on each library that has it, with a site as its
   state. With CONFORM_RELEASES, a wanted defect that none has is a failure. */
int sites_run_tests(bool (*wanted)(const defect *), CMUnitTestFunction check);
