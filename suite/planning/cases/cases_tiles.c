#include "generators.h"

#include "device_parameters.h"
#include "storage.h"

/* No parameters that fit a device come near this; a tuner's file that was edited might. */
enum { MOST_ELEMENTS = 1 << 25 };

typedef enum {
    WHOLE,   /* every operand is whole tiles, as the fast kernels want */
    SHIFTED, /* the same at an offset, so that only the offset forbids using it in place */
    RAGGED,  /* the last tile is cut in each direction, and the operands are scattered */
    SQUARE,  /* m, n and k are equal, as the fast copies want */
} tiling;

/* An odd count shows a size that is checked against the tile of another direction. */
static const struct {
    tiling kind;
    tile_size count;
    tier_id first_tier, first_tier_of_products;
} layouts[] = {
    {WHOLE, {2, 3, 2}, TIER_QUICK, TIER_STANDARD},
    {RAGGED, {3, 2, 2}, TIER_QUICK, TIER_QUICK},
    {SHIFTED, {3, 2, 1}, TIER_STANDARD, TIER_QUICK},
    {RAGGED, {2, 4, 3}, TIER_FULL, TIER_STANDARD},
    {SQUARE, {2, 2, 2}, TIER_STANDARD, TIER_STANDARD},
    {RAGGED, {5, 7, 4}, TIER_FULL, TIER_FULL},
};

/* Where the library does not show its parameters, by builder_level. */
static const tile_size usual_tiles[] = {{0}, {1024, 1024, 1}, {64, 64, 1}, {64, 64, 32}};

tile_size tiles_of_tuning(const tuning_set *set) {
    kernel_needs needs = set->kernel->needs(set->values);
    return (tile_size){needs.rows ? needs.rows : needs.tile,
                       needs.columns ? needs.columns : needs.tile, MAX(needs.depth, 1)};
}

static size_t extent(case_builder *self, tiling kind, size_t count, size_t tile) {
    bool cut = kind == RAGGED && tile > 1;
    return cut ? (count - 1) * tile + builder_draw(self, 1, MIN(tile - 1, 7)) : count * tile;
}

void tiles_set_extents(blas_case *call, tile_size size) {
    const routine *row = call->function->routine;
    if (routine_parameter(row, NUM_KERNELS)) {
        /* With a window of one pixel, a convolution is a product of exactly these sizes. */
        for (parameter_kind kind = KERNEL_H; kind <= DILATION_W; kind++)
            call->setting[kind] = parameter_minimum(kind);
        call->setting[HEIGHT] = 1;
        call->setting[WIDTH] = size.m;
        call->setting[NUM_KERNELS] = size.n;
        call->setting[CHANNELS] = size.k;
    } else if (routine_parameter(row, KERNEL_MODE)) {
        call->setting[WIDTH] = size.m;
        call->setting[HEIGHT] = size.n;
    } else {
        builder_set_extents(call, size.m);
        if (routine_parameter(row, SIZE_M))
            call->setting[SIZE_N] = size.n;
        if (routine_parameter(row, SIZE_K))
            call->setting[SIZE_K] = size.k;
    }
    if (routine_parameter(row, BATCH_COUNT))
        call->setting[BATCH_COUNT] = 2;
}

static void add_case(case_builder *self, blas_case call, tiling kind, tile_size count,
                     tile_size tile) {
    size_t side = MAX(tile.m, tile.n);
    /* Layouts and transpositions exchange the directions, and a square operand has only one. */
    if (kind == RAGGED || kind == SQUARE || !routine_parameter(self->function->routine, SIZE_M))
        tile = (tile_size){side, side, kind == SQUARE ? side : tile.k};
    tile_size size = {extent(self, kind, count.m, tile.m)};
    size.n = extent(self, kind, count.n, tile.n);
    size.k = extent(self, kind, count.k, tile.k);
    tiles_set_extents(&call, size);
    if (kind == RAGGED)
        builder_scatter(self, &call);
    FOR_EACH_FIELD (field, self->function)
        if (kind == SHIFTED && field->part == PART_OFFSET)
            *case_slot(&call, field) = 16 * (1 + field->operand);
    if (storage_total_elements(&call) <= MOST_ELEMENTS)
        builder_add(self, call);
}

/* The options choose between GEMV's fast kernels, so whole tiles get each combination. */
static void add_layouts(case_builder *self, tile_size tile, const kernel_family *kernel) {
    int level = builder_level(self);
    size_t combinations = builder_option_count(self);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        if (self->tier < (level == 3 ? layouts[i].first_tier_of_products : layouts[i].first_tier) ||
            (layouts[i].kind == SQUARE && level == 1))
            continue;
        bool every = layouts[i].kind == WHOLE && g_str_has_prefix(kernel->name, "XgemvFast");
        size_t count =
            every ? combinations : MIN(combinations, builder_budget(self)->tile_options[level]);
        for (size_t round = 0; round < count; round++) {
            /* The first option is the layout, which alternates. */
            size_t options =
                count == combinations ? round : 2 * builder_draw(self, 0, combinations) + round % 2;
            add_case(self, builder_case_with_options(self, options), layouts[i].kind,
                     layouts[i].count, tile);
        }
    }
}

/* The largest product for the direct kernel, and two for the tiled one. */
static void around_threshold(case_builder *self, size_t threshold) {
    for (size_t m = MAX(threshold, 2) - 1; m <= threshold + 1; m++) {
        blas_case call = builder_case(self);
        tiles_set_extents(&call, (tile_size){m, MAX(threshold, 1), MAX(threshold, 1)});
        builder_add(self, call);
    }
}

void tiles_of_set(case_builder *self, const tuning_set *set) {

    if (set->kernel != kernel_find("GemmRoutine")) {
        add_layouts(self, tiles_of_tuning(set), set->kernel);
        return;
    }
    for (size_t i = 0; i < builder_rounds(self, 2); i++)
        builder_add(self, builder_round_case(self, i));
    if (set->values[0] <= builder_budget(self)->highest_threshold)
        around_threshold(self, set->values[0]);
}

bool tiles_suffice(const case_builder *self, const tuning_set *set) {
    return set->kernel == kernel_find("GemmRoutine") ||
           (!builder_budget(self)->variants && builder_level(self) == 3 &&
            !kernel_is_sample(set->kernel->sample, self->function, false));
}

static tile_size own_tile(const case_builder *self, const kernel_family *kernel) {
    const tuning_set *set =
        device_parameters_of(self->parameters, kernel, self->function->precision);
    return set ? tiles_of_tuning(set) : usual_tiles[builder_level(self)];
}

static void own_tiles(case_builder *self, const kernel_family *kernel) {
    add_layouts(self, own_tile(self, kernel), kernel);
}

/* A product's copies work on operands that are padded to the product's tiles, and TRSM's inversion
   on blocks that are smaller than those. */
static bool sets_sizes(const routine *row, const kernel_family *kernel) {
    if (!routine_runs_kernel(row, "Xgemm"))
        return routine_runs_kernel(row, kernel->name);
    return kernel == kernel_find(routine_runs_kernel(row, "XgemmDirect") ? "XgemmDirect" : "Xgemm");
}

GArray *tiles_of_function(const case_builder *self, bool tiled) {
    GArray *tiles = g_array_new(false, false, sizeof(tile_size));
    FOR_EACH_KERNEL (kernel) {
        if (tiled ? kernel != kernel_find("Xgemm") : !sets_sizes(self->function->routine, kernel))
            continue;
        tile_size tile = own_tile(self, kernel);
        g_array_append_val(tiles, tile);
    }
    return tiles->len ? tiles : g_array_append_vals(tiles, &usual_tiles[builder_level(self)], 1);
}

static void device_tiles(case_builder *self) {
    FOR_EACH_KERNEL (kernel)
        if (sets_sizes(self->function->routine, kernel))
            own_tiles(self, kernel);
}

/* Lowering the threshold changes no kernel, and brings the tiled one to sizes that cost little. */
static void device_gemm_tiles(case_builder *self) {
    if (builder_choose_tiled(self))
        own_tiles(self, kernel_find("Xgemm"));
}

/* Here nothing is overridden. Such products are large, so below the full tier SGEMM alone gets
 * them. */
static void device_threshold(case_builder *self) {
    enum { USUAL_THRESHOLD = 896 };
    const function *called = self->function;
    const kernel_family *choice = kernel_find("GemmRoutine");
    bool first =
        kernel_is_sample(choice->sample, called, false) && called->precision->id == PRECISION_S;
    if (!routine_runs_kernel(called->routine, choice->name) ||
        (!first && !builder_budget(self)->exhaustive))
        return;
    const tuning_set *set = device_parameters_of(self->parameters, choice, called->precision);
    around_threshold(self, set ? set->values[0] : USUAL_THRESHOLD);
}

const aspect tile_aspects[] = {
    {.name = "device_tiles", .generate = device_tiles},
    {.name = "device_gemm_tiles", .generate = device_gemm_tiles, .overrides = true},
    {.name = "device_threshold", .generate = device_threshold, .first_tier = TIER_STANDARD},
    {NULL},
};
