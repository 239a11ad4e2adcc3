#include "explorer.h"

#include "generators.h"
#include "random_case.h"
#include "support.h"
#include "tuning_sets.h"

#include <math.h>

/* An epoch ends once this many handfuls in a row have brought little that is new. */
enum { HANDFUL = 32, PATIENCE = 2, FEW_NOVELTIES = 8, MOST_HANDFULS = 12 };

/* The first has the device's own parameters, which the tiers know well. */
enum { FIRST_HANDFULS = 6 };

/* The cases that launched the same kernels. */
typedef struct {
    const char *kernels; /* interned */
    GArray *novel;       /* blas_case */
    GHashTable *met;     /* a checksum for each pair of traits that those kernels have met */
} niche;

struct explorer {
    case_builder builder;
    GArray *own_tiles;
    /* Of this epoch. */
    GArray *tiles;
    GPtrArray *niches;
    unsigned handfuls, dull_handfuls, novelties;
};

static void niche_free(void *pointer) {
    niche *self = pointer;
    g_array_unref(self->novel);
    g_hash_table_unref(self->met);
    g_free(self);
}

explorer *explorer_new(const function *called, tier_id tier, uint32_t seed,
                       const struct device_parameters *own, bool on_host) {
    explorer *self = g_new0(explorer, 1);
    self->builder = (case_builder){
        .function = called,
        .tier = tier,
        .seed = seed,
        .random = g_rand_new_with_seed_array((guint32[]){g_str_hash(called->name), seed}, 2),
        .parameters = own,
        .on_host = on_host};
    self->handfuls = MOST_HANDFULS - FIRST_HANDFULS;
    self->own_tiles = tiles_of_function(&self->builder, false);
    self->tiles = g_array_copy(self->own_tiles);
    self->niches = g_ptr_array_new_with_free_func(niche_free);
    return self;
}

void explorer_free(explorer *self) {
    g_rand_free(self->builder.random);
    g_array_unref(self->own_tiles);
    g_array_unref(self->tiles);
    g_ptr_array_unref(self->niches);
    g_free(self);
}

static void add_set(explorer *self, const kernel_family *kernel, GString *tuning) {
    size_t rows = (size_t)(kernel_next(kernel) - kernel);
    tuning_set set =
        tuning_set_draw(kernel + builder_draw(&self->builder, 0, rows - 1), self->builder.random);
    tile_size tile = tiles_of_tuning(&set);
    g_array_append_val(self->tiles, tile);
    text_join(tuning, ";", "%s", tuning_set_text(&set));
}

/* The choice between GEMM's kernels stands last, so that the text tells whether there is more. */
static void begin_epoch(explorer *self) {
    case_builder *builder = &self->builder;
    const routine *row = builder->function->routine;
    g_autoptr(GString) tuning = g_string_new(NULL);
    g_array_set_size(self->tiles, 0);
    g_array_append_vals(self->tiles, self->own_tiles->data, self->own_tiles->len);
    FOR_EACH_KERNEL (kernel)
        if (kernel != kernel_find("GemmRoutine") && routine_runs_kernel(row, kernel->name) &&
            builder_draw(builder, 0, 3))
            add_set(self, kernel, tuning);
    if (routine_runs_kernel(row, "GemmRoutine") && builder_draw(builder, 0, 2)) {
        g_autoptr(GArray) tiled = tiles_of_function(builder, true);
        g_array_append_vals(self->tiles, tiled->data, tiled->len);
        text_join(tuning, ";", "GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=%zu",
                  builder_draw(builder, 0, 3) ? 0 : builder_draw(builder, 16, 96));
    }
    builder->tuning = tuning->len ? g_intern_string(tuning->str) : NULL;
    builder->define = NULL;
    for (const tuning_set *path = tuning_vendor_paths; path->define; path++)
        if (builder_draw(builder, 0, 11) == 0)
            builder->define = g_intern_string(path->define);
    g_ptr_array_set_size(self->niches, 0);
    self->handfuls = self->dull_handfuls = 0;
}

void explorer_end_epoch(explorer *self) {
    self->handfuls = MOST_HANDFULS;
}

/* Each niche is as likely as another, so kernels that few calls select get their share. */
static blas_case draw_case(explorer *self) {
    case_builder *builder = &self->builder;
    if (self->niches->len == 0 || builder_draw(builder, 0, 2) == 0)
        return random_case_new(builder, self->tiles);
    const niche *place = self->niches->pdata[builder_draw(builder, 0, self->niches->len - 1)];
    blas_case call =
        g_array_index(place->novel, blas_case, builder_draw(builder, 0, place->novel->len - 1));
    return random_case_varied(builder, self->tiles, call);
}

GArray *explorer_next(explorer *self) {
    self->dull_handfuls =
        self->handfuls && self->novelties < FEW_NOVELTIES ? self->dull_handfuls + 1 : 0;
    if (!self->builder.on_host &&
        (self->handfuls >= MOST_HANDFULS || self->dull_handfuls >= PATIENCE))
        begin_epoch(self);
    self->handfuls++;
    self->novelties = 0;
    self->builder.cases = g_array_new(false, false, sizeof(blas_case));
    while (self->builder.cases->len < HANDFUL)
        random_case_add(&self->builder, draw_case(self));
    return g_steal_pointer(&self->builder.cases);
}

static unsigned kind_of_part(double part) {
    return part == 0         ? 0
           : fabs(part) == 1 ? 1U + (part < 0)
                             : 3U + (fabs(part) > 0.25) + (fabs(part) > 8);
}

static unsigned kind_of_size(const explorer *self, size_t size) {
    unsigned kind = size == 1;
    FOR_EACH (const tile_size, tile, self->tiles)
        kind = kind * 3 + (size < tile->m ? 0 : 1U + (size % MAX(tile->m, 1) == 0));
    return kind;
}

/* What a kernel can branch on: one number for each field, and for the data and the buffers. */
static GArray *traits_of(const explorer *self, blas_case call) {
    GArray *traits = g_array_new(false, false, sizeof(unsigned));
    FOR_EACH_FIELD (field, call.function) {
        unsigned trait = 0;
        if (field->part == PART_SCALAR)
            trait = 8 * kind_of_part(creal(*case_scalar_slot(&call, field))) +
                    kind_of_part(cimag(*case_scalar_slot(&call, field)));
        else if (builder_is_extent(field))
            trait = kind_of_size(self, *case_slot(&call, field));
        else
            trait = (unsigned)MIN(*case_slot(&call, field), builder_is_placement(field) ? 1 : 2);
        g_array_append_val(traits, trait);
    }
    const unsigned others[] = {call.data, 2 * call.buffers + (call.shared != 0)};
    return g_array_append_vals(traits, others, G_N_ELEMENTS(others));
}

void explorer_learn(explorer *self, const blas_case *call, const char *kernels) {
    niche *place = NULL;
    FOR_EACH_IN (niche, each, self->niches)
        place = g_str_equal(each->kernels, kernels) ? each : place;
    if (!place) {
        place = NEW(niche, g_intern_string(kernels), g_array_new(false, false, sizeof *call),
                    g_hash_table_new(NULL, NULL));
        g_ptr_array_add(self->niches, place);
    }
    g_autoptr(GArray) traits = traits_of(self, *call);
    const unsigned *trait = (const unsigned *)(void *)traits->data;
    bool novel = false;
    for (guint i = 0; i < traits->len; i++)
        for (guint j = 0; j < i; j++)
            novel |= g_hash_table_add(
                place->met, GUINT_TO_POINTER((trait[i] * 65599 + trait[j]) * 4099 + 64 * i + j));
    if (novel)
        g_array_append_vals(place->novel, call, 1);
    self->novelties += novel;
}

static void first_cases(case_builder *builder) {
    if (!builder_is_implemented(builder))
        return;
    g_autoptr(explorer) self = explorer_new(builder->function, builder->tier, builder->seed,
                                            builder->parameters, builder->on_host);
    g_autoptr(GArray) cases = explorer_next(self);
    g_array_append_vals(builder->cases, cases->data, cases->len);
}

const aspect exploring_aspects[] = {
    {.name = "explore", .generate = first_cases, .overrides = true, .one_binding = true},
    {NULL},
};
