/* Makes cases from a routine's row, knowing nothing else about the routine. */
#pragma once

#include "blas_case.h"
#include "budgets.h"

/* Asks the library under test about calls, and runs none of their kernels. */
typedef struct scout {
    /* Sets the kernels that each launches, sorted, with commas; interned. NULL if it goes wrong. */
    void (*ask)(struct scout *, const blas_case *calls, size_t count, const char **kernels);
} scout;

typedef struct {
    const function *function;
    const struct aspect *aspect;
    tier_id tier;
    const struct tuning_set *tuning_set;
    /* Copied into each case. */
    const char *tuning, *define;
    uint32_t seed;
    GRand *random;
    GArray *cases;
    /* Those that the library picks for the device; NULL if no device is known. */
    const struct device_parameters *parameters;
    scout *scout; /* or NULL */
    bool on_host; /* the cases are for a host library */
} case_builder;

typedef struct aspect {
    const char *name;
    /* A function for which this adds no case has no such test. */
    void (*generate)(case_builder *);
    tier_id first_tier;
    /* The capabilities that a binding needs to have this test. */
    unsigned needs;
    /* Supplementary bindings have it in the quick tier too. */
    bool in_sample;
    /* It is about kernels, which all bindings share, so only the reference binding has it. */
    bool one_binding;
    /* Its cases override parameters, which a worker cannot undo, so it has a batch of its own. */
    bool overrides;
    /* For one that makes each argument invalid in turn: how, and which of those cases it keeps. */
    break_kind breakage;
    bool (*keeps)(const blas_case *);
} aspect;

/* Each list ends in an aspect without a name. */
extern const aspect numeric_aspects[], data_aspects[], buffer_aspects[], argument_aspects[],
    event_aspects[], contract_aspects[], kernel_aspects[], host_aspects[];
extern const aspect tuning_aspect;
/* Only those of its cases that span the set's tiles. */
extern const aspect tuning_tiles_aspect;
/* The set with each scalar that may have a shortcut. */
extern const aspect tuning_scalars_aspect;

/* The overrides that send every GEMM to the tiled kernel, and to the direct one. */
#define ALWAYS_TILED "GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=0"
#define ALWAYS_DIRECT "GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=2048"

/* A count that a signed 16-bit index cannot reach. */
enum { PAST_SHORT = 33001 };

#define FOR_EACH_FIELD(field, called)                                                              \
    for (const argument *field = (called)->fields;                                                 \
         field < (called)->fields + (called)->field_count; field++)

/* A number from `least` to `most`. */
size_t builder_draw(case_builder *self, size_t least, size_t most);

static inline const tier_budget *builder_budget(const case_builder *self) {
    return &tier_budgets[self->tier];
}

/* Whether the library is expected to compute the function at all. */
static inline bool builder_is_implemented(const case_builder *self) {
    return self->on_host || !self->function->routine->unimplemented;
}

/* The routine's level, as budgets.h defines it. */
int builder_level(const case_builder *self);

/* Random options, small sizes that differ from each other, whole scalars other than 0 and 1, no
   offsets or padding, and exact data. */
blas_case builder_case(case_builder *self);

/* The same with every extent of that size, unless it is 0. */
blas_case builder_case_of_size(case_builder *self, size_t size);

/* The same, with one of the builder_option_count combinations of options. */
blas_case builder_case_with_options(case_builder *self, size_t combination);
size_t builder_option_count(const case_builder *self);

/* How many cases an aspect makes: at least `least`, and in all tiers but the quickest enough that
   builder_round_case gives every combination of options. */
size_t builder_rounds(const case_builder *self, size_t least);
blas_case builder_round_case(case_builder *self, size_t round);

/* Sends the cases from now on to the tiled GEMM kernel. False if the routine has no such choice. */
bool builder_choose_tiled(case_builder *self);

/* Whether the field is one of the sizes that set the amount of work. */
bool builder_is_extent(const argument *field);
bool builder_is_placement(const argument *field);
void builder_set_extents(blas_case *call, size_t size);

/* Gives each operand another offset, increment, padding and stride. */
void builder_scatter(case_builder *self, blas_case *call);

/* Switches to data and scalars that use the whole mantissa. */
void builder_use_fractions(case_builder *self, blas_case *call, data_kind data);

/* An extent at which the usual parameters choose the kernels for whole tiles, and no larger. */
size_t builder_fast_size(const case_builder *self);

/* What builder_add does to a case's sizes: sums of fractions are shortened, and images padded. */
void builder_settle_sizes(blas_case *call);

void builder_add(case_builder *self, blas_case call);
void builder_add_if_valid(case_builder *self, blas_case call);

/* Adds the case, and outside the quick tier also with fractions: for sizes that have kernels of
 * their own. */
void builder_add_twins(case_builder *self, blas_case call);
