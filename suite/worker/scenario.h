/* The scenarios that suite/plan/scenarios.c lists, each written once, against binding.h, unless it
   is about what one binding is made of. */
#pragma once

#include "c_header.h"
#include "elf_file.h"
#include "execute.h"

typedef struct {
    const binding *via;
    const char *subject;
    outcome *result;
    /* For a scenario that needs several: the devices of one platform; and the device under test,
       followed by one of each other platform. */
    GPtrArray *devices, *across_platforms;
} scene;

typedef struct {
    const char *name; /* GROUP.ASPECT */
    void (*run)(const scene *);
    /* The one binding that this row serves, or NULL for any. The first row that serves is run. */
    const char *binding;
} scenario_code;

/* Each list ends in a row without a name. */
extern const scenario_code api_scenarios[], cache_scenarios[], constant_scenarios[],
    device_scenarios[], jni_scenarios[], leak_scenarios[], override_scenarios[], thread_scenarios[];

/* Answers a request of the supervisor. It is skipped if no row of that name serves the binding. */
bool scenario_run(const binding *via, const json_t *request, outcome *result, GError **error);

/* A small valid case of the named function; each `variant` has other sizes and data. */
blas_case scene_case(const char *function_name, unsigned variant);

/* Like stage_new, but with a reason to skip if the library or the binding lacks the function. */
stage *scene_stage(const scene *self, const place *where, const blas_case *call, outcome *result);

/* False, with a reason to skip, if the library or the binding lacks the function. */
bool scene_has(const scene *self, const function *called);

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

/* Counts one comparison of declarations, which is a finding about `name` unless it `holds`. */
void scene_expect(const scene *self, bool holds, const char *name, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* A finding for each kind of OpenCL object whose references have changed since `before`. */
void scene_expect_released(const scene *self, opencl_counts before, const char *when);

/* The symbols of a shared library; NULL with a finding if it cannot be read. */
elf_symbols *scene_symbols(const scene *self, const char *path);

/* The library's header; NULL, with a reason to skip, if it has none. */
const c_header *scene_header(const scene *self);
