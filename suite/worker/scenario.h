/* The scenarios that suite/plan/scenarios.c lists, each written once for both bindings. */
#pragma once

#include "c_header.h"
#include "execute.h"

typedef struct {
    const binding *via;
    const char *subject;
    outcome *result;
    /* The devices of the platform that the supervisor chose for a scenario that needs several. */
    GPtrArray *devices;
} scene;

typedef struct {
    const char *name; /* GROUP.ASPECT */
    void (*run)(const scene *);
} scenario_code;

/* Each list ends in a row without a name. */
extern const scenario_code api_scenarios[], cache_scenarios[], constant_scenarios[],
    device_scenarios[], override_scenarios[], thread_scenarios[];

bool scenario_run(const char *name, const scene *setting, GError **error);

bool scene_is_java(const scene *self);

/* A small valid case of the named function; each `variant` has other sizes and data. */
blas_case scene_case(const char *function_name, unsigned variant);

/* Runs a case and judges it; a finding begins with `label`. True if it was judged right. */
bool scene_execute(const scene *self, const place *where, const blas_case *call, const char *label);

/* The same for the next scene_case of the named function. */
bool scene_compute(const scene *self, const place *where, const char *function_name,
                   const char *label);

/* Adds what a step found, with `label` and the step's case before each finding. */
bool scene_absorb(const scene *self, const outcome *step, const blas_case *call, const char *label);

/* Calls a function that computes nothing, and expects `status`. */
bool scene_call(const scene *self, const char *function_name, const call_value *values, int status,
                const char *label);

/* The library's header; NULL, with a reason to skip, if it has none. */
const c_header *scene_header(const scene *self);
