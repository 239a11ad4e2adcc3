/* Which tests exist. Ids depend on no device, library or job count, and cases only on the
   kernel parameters that the library picks for the device. */
#pragma once

#include "binding.h"
#include "budgets.h"
#include "case_file.h"

typedef struct {
    tier_id tier;
    unsigned groups, bindings; /* a bit for each; 0 selects all, or all of CLBlast's */
    GStrv routines, ids;       /* globs; NULL selects all */
    GPtrArray *tuning_sets;    /* tuning_set, in place of the generated ones; or NULL */
    GArray *cases;             /* given_case, in place of all generated tests; or NULL */
    const char *cases_file;
    unsigned shard, shard_count; /* counted from 1; a count of 0 selects all */
    uint32_t seed;
    /* For `--as-device all`: only the tests whose cases follow a device's tiles, in every
     * precision. */
    bool all_devices;
    double explore;          /* seconds of random cases in place of the generated ones, or 0 */
    unsigned named_bindings; /* those that --binding names, even beside all */
} selection;

/* Whether the tests are those of a host library. */
static inline bool plan_is_on_host(const selection *chosen) {
    return binding_is_on_host(binding_first(chosen->bindings));
}

/* A bit for each of its bindings, and for those that the same library has by default. */
static inline unsigned plan_usual_bindings(const selection *chosen) {
    return chosen->bindings | binding_defaults(plan_is_on_host(chosen));
}

static inline const tier_budget *plan_budget(const selection *chosen) {
    return &tier_budgets[chosen->tier];
}

/* A test is either the cases that an aspect generates for a function, or a scenario. */
typedef struct {
    char *id;
    group_id group;
    binding_id binding;
    const function *function;
    const struct aspect *aspect;
    const struct tuning_set *tuning_set;
    const struct scenario *scenario;
    const blas_case *only_case; /* in place of an aspect, for a replay */
    /* Likewise: the user's cases, of which it has those of its function and group. */
    const GArray *given;
    const struct speed_shape *shape; /* for a generated test of `bench` */
    const char *tuning; /* for a test of `bench`: the user's sets, which its call gets */
    /* A listed defect that spoils its result is no excuse: since the calls are the user's own, or
     * since a baseline gets them right. */
    bool own_calls, strict;
    /* It runs only where the device's parameters expose its function to a listed wrong answer. */
    bool if_exposed;
    bool demanded;       /* it is asked for by itself, so it must not be skipped */
    const char *capture; /* the file of `watch` that has the data of its only case, or NULL */
    struct scout *scout; /* what its generator may ask, or NULL */
    const char *subject;
    /* Tests with the same batch share compiled kernels, and follow each other in a plan. */
    const char *batch;
    /* Roughly the seconds that compiling the batch's kernels takes on a CPU. */
    unsigned cost;
} test;

/* The selected tests before they are cut into shards, in no order; there may be none. */
GPtrArray *plan_matching(const selection *chosen);

/* The selected tests, in the order in which to start them. An unknown routine or test, or a
   selection that matches nothing, is an error. */
GPtrArray *plan_tests(const selection *chosen, GError **error);

/* Brings tests into the order in which to start them. */
void plan_sort(GPtrArray *tests);

/* The position after the last test of the batch that begins at `first`. */
guint plan_end_of_batch(const GPtrArray *tests, guint first);

/* Whether --routine names the function. */
bool plan_names_function(const selection *chosen, const function *called);

/* The test of one case, through the reference binding. It owns a copy of `id`, and of the case. */
test *plan_test_of_case(const blas_case *call, const char *id);

/* A test of that case through any binding, whose id ends in `aspect`. */
test *plan_test_of_example(const blas_case *call, binding_id via, const char *aspect);

/* A test of some given_case of one function, which must outlive it. It owns a copy of `id`. */
test *plan_test_of_given(const GArray *cases, binding_id via, const char *id);

/* The test of the cases that span a set's tiles. The set must outlive it. */
test *plan_test_of_set(const function *called, const struct tuning_set *set);
void plan_test_free(test *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(test, plan_test_free)

/* What `replay` runs: a case in each of the selection's bindings, or else the test with that id.
   `call` gets the case, and the selection's tier is set to the first that has the test. */
GPtrArray *plan_replay(const char *text, selection *chosen, blas_case *call, GError **error);

/* An array of blas_case for a device with these parameters. Every binding gets the same cases, as
   far as it can express them. */
struct device_parameters;
GArray *plan_cases_on(const test *self, tier_id tier, uint32_t seed,
                      const struct device_parameters *own);

/* The same for a device whose parameters are unknown. */
GArray *plan_cases(const test *self, tier_id tier, uint32_t seed);
