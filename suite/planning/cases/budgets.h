/* How much each tier spends: how many cases the generators make, and how large. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { TIER_QUICK, TIER_STANDARD, TIER_FULL } tier_id;

/* Ends in NULL. */
extern const char *const tier_words[];

/* A routine's level is 1 for work on vectors, 2 for work that grows with a matrix, and 3 for
   products of matrices. */
typedef size_t by_level[4];
#define LEVELS(vectors, matrices, products)                                                        \
    { 0, vectors, matrices, products }

typedef struct {
    /* Sizes */
    by_level largest_random; /* of an extent that is drawn at random */
    by_level highest_edge;   /* the highest power of two that is tried with its neighbours */
    size_t edge_ratio;       /* between one such power and the next */
    by_level skinny_length;  /* of the one long extent */
    by_level aligned_size;   /* a multiple of the usual tiles */
    size_t tall_rows;        /* a multiple of the tiles of GEMV's fast kernels */

    by_level every_size; /* for a host library: up to which each size is tried */
    size_t block_rounds; /* and how often each size that crosses one of its blocks */
    /* Counts of cases */
    size_t per_option_set;      /* for each combination of options */
    size_t per_minor_size;      /* for each bandwidth, window, channel and batch count */
    size_t per_skinny_extent;   /* for each extent that is made the long one */
    size_t per_placement;       /* for each offset, increment, padding and stride alone */
    by_level far_apart;         /* with indices past 16 bits */
    by_level near_misses;       /* for each condition of a fast kernel that is missed alone */
    size_t fast_matrix_misses;  /* the same for GEMV and the copies */
    by_level tile_options;      /* combinations of options for each arrangement of tiles */
    size_t per_scalar_pair;     /* for each pair of special scalars */
    size_t unread, unread_tile; /* with NaN in what is not read: at any size, and at a whole tile */
    size_t per_range;           /* for huge, tiny and wide data */
    size_t special_rounds;      /* of each kind of special data, and of operands in one buffer */
    size_t per_event;           /* for each kind of queue */
    size_t per_invalid_step;    /* for each leading dimension or buffer that is too short */
    size_t per_contract;    /* for each empty dimension, reversed vector and kind of array object */
    size_t option_rounds;   /* over all combinations of options; with 0, two are drawn at random */
    size_t complex_scalars; /* how many special values a complex scalar takes */
    size_t longest_alone; /* the largest size of a routine's only extent that gets a second case */
    size_t highest_threshold; /* the largest of GEMM's that a sample routine is tried around */

    /* Breadth */
    bool variants;       /* the generators add further forms of their basic cases */
    bool every_function; /* and not only the first precision of each routine */
    bool exhaustive;     /* what a sample of functions or bindings gets, all of them get */

    /* How it runs */
    bool fast_compile;
    bool real_binaries; /* see source_binaries.h */
    double timeout;     /* seconds for one call */
} tier_budget;

extern const tier_budget tier_budgets[];
