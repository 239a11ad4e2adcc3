/* What scenarios are written with. Each is written once, against caller.h, unless it is about what
   one binding is made of. */
#pragma once

#include "c_header.h"
#include "common_scenarios.h"
#include "execute.h"
#include "link_table.h"

typedef struct scenario_context {
    const binding_caller *via;
    cl_device_id device;
    /* For scenario_queue, which opens it. */
    device_queue *shared;
    uint32_t seed;
    const char *subject;
    outcome *result;
    /* For a scenario that needs several: the devices of one platform; and the device under test,
       followed by one of each other platform. */
    GPtrArray *devices, *across_platforms;
} scenario_context;

COMMON_SCENARIOS(SCENARIO_DECLARATION)

/* For the lists of the bindings to which they apply. */
void check_constants_in_header(const scenario_context *self);
void check_status_names(const scenario_context *self);
void check_status_numbers(const scenario_context *self);
void check_override_null_references(const scenario_context *self);
void check_override_short_lists(const scenario_context *self);

/* Answers a request of the supervisor. `setting` lacks only what the request tells. */
bool scenario_run(scenario_context setting, const json_t *request, GError **error);

/* A context and queue on the device under test; NULL with a finding if they cannot be made. */
const device_queue *scenario_queue(const scenario_context *self);

/* A small valid case of the named function; each `variant` has other sizes and data. */
blas_case scenario_case(const scenario_context *self, const char *function_name, unsigned variant);

/* Like staged_call_new, but with a reason to skip if the library or the binding lacks the function.
 */
staged_call *scenario_staged_call(const scenario_context *self, const device_queue *where,
                                  const blas_case *call, outcome *result);

/* False, with a reason to skip, if the library or the binding lacks the function. */
bool scenario_has(const scenario_context *self, const function *called);

/* Runs a case and judges it; a finding begins with `label`. True if it was judged right. */
bool scenario_execute(const scenario_context *self, const device_queue *where,
                      const blas_case *call, const char *label);

/* The same for the next scenario_case of the named function. */
bool scenario_compute(const scenario_context *self, const device_queue *where,
                      const char *function_name, const char *label);

/* Adds what a step found, with `label` and the step's case before each finding. */
bool scenario_absorb(const scenario_context *self, const outcome *step, const blas_case *call,
                     const char *label);

/* Calls a function that computes nothing, and expects `status`. */
bool scenario_call(const scenario_context *self, const char *function_name,
                   const call_value *values, int status, const char *label);

/* Counts one comparison of declarations, which is a finding about `name` unless it `holds`. */
void scenario_expect(const scenario_context *self, bool holds, const char *name, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);

/* A finding for each kind of OpenCL object whose references have changed since `before`. */
void scenario_expect_released(const scenario_context *self, opencl_counts before, const char *when);

/* The symbols of a shared library; NULL with a finding if it cannot be read. */
link_table *scenario_symbols(const scenario_context *self, const char *path);

/* The path of a header that lies beside the library's clblast_c.h; NULL, with a reason to skip, if
   there is none. */
const char *scenario_header_path(const scenario_context *self, const char *name);

/* The library's clblast_c.h; NULL, with a reason to skip, if it has none. */
const c_header *scenario_header(const scenario_context *self);

/* Fills the context's empty arrays from the ids that are `available`, or with NULL from a driver's
   virtual devices. */
void scenario_find_devices(const scenario_context *setting, const json_t *available);
