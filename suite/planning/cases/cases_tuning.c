#include "generators.h"
#include "scalar_kinds.h"
#include "tuning_sets.h"

/* The override, and for a GEMM the choice of kernel that makes it matter. */
static const char *tuning_for(const case_builder *self) {
    const kernel_family *kernel = self->tuning_set->kernel;
    const char *choice = NULL;
    if (routine_runs_kernel(self->function->routine, "GemmRoutine") &&
        kernel != kernel_find("GemmRoutine"))
        choice = kernel == kernel_find("XgemmDirect") || kernel == kernel_find("Invert")
                     ? ALWAYS_DIRECT
                     : ALWAYS_TILED;
    if (!kernel)
        return g_intern_string(choice);
    return interned(g_strjoin(";", tuning_set_text(self->tuning_set), choice, NULL));
}

typedef enum { SMALL, WHOLE_TILES, RAGGED, PART_TILES, MIXED, SHAPE_COUNT } tile_shape;

static size_t draw_extent(case_builder *self, tile_shape kind, size_t tile) {
    /* Past these, a second tile would cost more than the other cases together. */
    static const by_level doubled_up_to = LEVELS(1 << 17, 256, 128);
    size_t tiles = tile <= doubled_up_to[builder_level(self)] ? builder_draw(self, 1, 2) : 1;
    if (kind == WHOLE_TILES)
        return tiles * tile;
    if (kind == RAGGED)
        return MAX(tiles * tile + builder_draw(self, 0, 1) * 2 - 1, 1);
    /* Whole vectors, but no whole work-group. */
    return MAX(tile / 8 * builder_draw(self, 1, 11), 1);
}

/* Adds a square tile, as the fast transposition wants, and leaves the case with n at half a tile,
   which a check of the wrong extent would let through. */
static void mix_extents(case_builder *self, blas_case *call, size_t tile) {
    if (routine_parameter(self->function->routine, KERNEL_MODE))
        return;
    builder_set_extents(call, tile);
    builder_add(self, *call);
    call->setting[SIZE_N] = MAX(tile / 2, 1);
}

static const by_level usual_tile = LEVELS(1024, 128, 64);

/* Gives the cases the set, and returns its tile. */
static size_t begin_set(case_builder *self) {
    static const by_level largest_tile = LEVELS(1 << 21, 2048, 512);
    const tuning_set *set = self->tuning_set;
    int level = builder_level(self);
    self->tuning = tuning_for(self);
    self->define = g_intern_string(set->define);
    return set->kernel ? MIN(set->kernel->needs(set->values).tile, largest_tile[level])
                       : usual_tile[level];
}

static void around_tiles(case_builder *self) {
    const tuning_set *set = self->tuning_set;
    int level = builder_level(self);
    size_t tile = begin_set(self);
    if (set->from_tuner) {
        tiles_of_set(self, set);
        if (tiles_suffice(self, set))
            return;
    }

    size_t combinations = builder_option_count(self);
    size_t rounds = !builder_budget(self)->variants && !set->precision ? 1 : MAX(combinations, 3);
    for (size_t i = 0; i < rounds * SHAPE_COUNT; i++) {
        tile_shape kind = (tile_shape)(i % SHAPE_COUNT);
        blas_case call = builder_case_with_options(self, i / SHAPE_COUNT);
        FOR_EACH_FIELD (field, self->function)
            if (builder_is_extent(field) && kind != SMALL)
                *case_slot(&call, field) =
                    draw_extent(self, kind, field->parameter->kind == HEIGHT ? 4 : tile);
        /* A convolution's sum runs over its channels. */
        if (kind == WHOLE_TILES && routine_parameter(self->function->routine, NUM_KERNELS))
            call.setting[CHANNELS] = tile;
        /* A read shows only past a buffer of its own. The fast kernels take no offset. */
        if (kind == PART_TILES)
            call.buffers = BUFFERS_BARE;
        if (kind == MIXED)
            mix_extents(self, &call, tile);
        if (kind == SMALL || (kind == RAGGED && tile <= usual_tile[level]))
            builder_scatter(self, &call);
        builder_add(self, call);
        if (kind == SMALL || (kind == RAGGED && tile <= usual_tile[level]))
            buffers_add_against_guard_pages(self, call);
        if (kind == WHOLE_TILES && tile <= usual_tile[level]) {
            buffers_add_bare(self, call);
            builder_scatter(self, &call);
            builder_add(self, call);
        }
    }
    sizes_deep(self, tile);
}

const aspect tuning_aspect = {.name = "", .generate = around_tiles, .overrides = true};

/* Options choose between GEMV's kernels, so each combination gets a whole tile. A product has one
   kernel for all of them, and its cases cost more. The last case has one more than a tile. */
static size_t count_shapes(case_builder *self) {
    return 1 + (builder_level(self) < 3 ? builder_option_count(self) : 1);
}

static blas_case case_of_shape(case_builder *self, size_t tile, size_t place) {
    size_t wholes = count_shapes(self) - 1, side = tile + (place == wholes);
    blas_case call =
        place < wholes && wholes > 1 ? builder_case_with_options(self, place) : builder_case(self);
    /* A matrix-vector kernel's tile can be long and thin. */
    size_t columns =
        builder_level(self) == 2 ? MAX(tiles_of_tuning(self->tuning_set).n, 256) : tile;
    tiles_set_extents(&call, (tile_size){side, side - tile + MIN(columns, tile), side});
    return call;
}

static void add_with_scalars(case_builder *self, size_t tile, const scalar_kind *alpha,
                             const scalar_kind *beta) {
    for (size_t i = 0; i < count_shapes(self); i++) {
        blas_case call = scalars_set(self, case_of_shape(self, tile, i), alpha, beta);
        builder_add(self, call);
        call.data = DATA_UNREAD;
        if (beta->form == FIXED && beta->value == 0)
            builder_add(self, call);
    }
}

static void add_with_data(case_builder *self, blas_case plain) {
    static const data_kind magnitudes[] = {DATA_HUGE, DATA_TINY};
    for (size_t i = 0; i < G_N_ELEMENTS(magnitudes); i++) {
        blas_case call = plain;
        builder_use_fractions(self, &call, magnitudes[i]);
        builder_add(self, call);
    }
    plain.data = DATA_ZERO_ROWS;
    builder_add_if_valid(self, plain);
    plain.data = DATA_INFINITY;
    for (size_t i = 0; i < self->function->operand_count; i++) {
        plain.data_in = self->function->operands[i];
        if (special_can_be_infinite(self->function, i))
            builder_add_if_valid(self, plain);
    }
}

/* A shortcut for a scalar, and the loading of an operand, have code of their own for each vector
 * width. */
static void special_values(case_builder *self) {
    size_t tile = begin_set(self);
    const scalar_kind *drawn = scalar_kinds;
    FOR_EACH_SCALAR_KIND (kind) {
        if (kind->form == FIXED && scalar_can_be(self->function, ALPHA, kind))
            add_with_scalars(self, tile, kind, drawn);
        if (kind->form == FIXED && scalar_can_be(self->function, BETA, kind))
            add_with_scalars(self, tile, drawn, kind);
    }
    for (size_t i = 0; i < count_shapes(self); i++)
        add_with_data(self, case_of_shape(self, tile, i));
}

const aspect tuning_scalars_aspect = {.name = "", .generate = special_values, .overrides = true};

static void tiles_alone(case_builder *self) {
    self->tuning = tuning_for(self);
    tiles_of_set(self, self->tuning_set);
}

const aspect tuning_tiles_aspect = {.name = "", .generate = tiles_alone, .overrides = true};
