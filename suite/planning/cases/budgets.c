#include "budgets.h"

#include <stdint.h>

const char *const tier_words[] = {"quick", "standard", "full", NULL};

/* Each line has the values of the quick, the standard and the full tier. */
// clang-format off
#define BUDGET(TIER) \
    .largest_random = TIER(LEVELS(300, 40, 19), LEVELS(700, 90, 40), LEVELS(700, 90, 40)), \
    .highest_edge = TIER(LEVELS(256, 64, 16), LEVELS(16384, 256, 128), LEVELS(262144, 1024, 256)), \
    .edge_ratio = TIER(4, 2, 2), \
    .skinny_length = TIER(LEVELS(40001, 300, 70), LEVELS(300007, 1100, 530), LEVELS(4200003, 4100, 2100)), \
    .aligned_size = TIER(LEVELS(2048, 64, 32), LEVELS(8192, 128, 64), LEVELS(65536, 512, 128)), \
    .tall_rows = TIER(1024, 4096, 4096), \
    .every_size = TIER(LEVELS(17, 5, 3), LEVELS(130, 18, 13), LEVELS(520, 40, 34)), \
    .block_rounds = TIER(0, 1, 4), \
    .per_option_set = TIER(1, 2, 6), \
    .per_minor_size = TIER(2, 8, 16), \
    .per_skinny_extent = TIER(1, 2, 4), \
    .per_placement = TIER(0, 2, 6), \
    .far_apart = TIER(LEVELS(0, 0, 0), LEVELS(1, 1, 3), LEVELS(6, 6, 6)), \
    .near_misses = TIER(LEVELS(0, 0, 0), LEVELS(2, 2, 4), LEVELS(12, 12, 12)), \
    .fast_matrix_misses = TIER(0, 8, 12), \
    .tile_options = TIER(LEVELS(1, 1, 2), LEVELS(1, 4, 6), LEVELS(1, 12, 24)), \
    .per_scalar_pair = TIER(1, 2, 4), \
    .unread = TIER(1, 3, 8), \
    .unread_tile = TIER(0, 2, 4), \
    .per_range = TIER(1, 3, 8), \
    .special_rounds = TIER(1, 1, 4), \
    .per_event = TIER(1, 2, 6), \
    .per_invalid_step = TIER(1, 8, 24), \
    .per_contract = TIER(1, 3, 8), \
    .option_rounds = TIER(0, 1, 3), \
    .complex_scalars = TIER(3, 5, 5), \
    .longest_alone = TIER(0, 65, SIZE_MAX), \
    /* Past 256, one product takes seconds with unoptimised kernels on a CPU. */ \
    .highest_threshold = TIER(256, SIZE_MAX, SIZE_MAX), \
    .variants = TIER(false, true, true), \
    .every_function = TIER(false, true, true), \
    .exhaustive = TIER(false, false, true), \
    .fast_compile = TIER(true, false, false), \
    .real_binaries = TIER(false, false, true), \
    .timeout = TIER(180, 180, 900)
// clang-format on

#define QUICK(quick, standard, full) quick
#define STANDARD(quick, standard, full) standard
#define FULL(quick, standard, full) full

const tier_budget tier_budgets[] = {{BUDGET(QUICK)}, {BUDGET(STANDARD)}, {BUDGET(FULL)}};
