#include "random_case.h"

#include "generators.h"
#include "scalar_kinds.h"
#include "storage.h"

enum { MOST_WORK = 1 << 23, MOST_ELEMENTS = 1 << 19 };

static bool one_in(case_builder *self, size_t count) {
    return builder_draw(self, 1, count) == 1;
}

static void draw_options(case_builder *self, G_GNUC_UNUSED const GArray *tiles, blas_case *call) {
    blas_case other = builder_case(self);
    FOR_EACH_FIELD (field, self->function)
        if (field->type == ARGUMENT_OPTION)
            *case_slot(call, field) = *case_slot(&other, field);
}

static size_t draw_multiple(case_builder *self, const GArray *tiles) {
    const tile_size *tile = &g_array_index(tiles, tile_size, builder_draw(self, 0, tiles->len - 1));
    const size_t sides[] = {tile->m, tile->n, tile->k, MAX(tile->m, tile->n)};
    size_t side = sides[builder_draw(self, 0, G_N_ELEMENTS(sides) - 1)];
    return (side > 1 ? side : MAX(tile->m, 1)) * builder_draw(self, 1, 3);
}

static size_t draw_extent(case_builder *self, const GArray *tiles) {
    const tier_budget *budget = builder_budget(self);
    int level = builder_level(self);
    switch (builder_draw(self, 0, 7)) {
    case 0:
        return builder_draw(self, 1, 4);
    case 1:
        return (size_t)1 << builder_draw(self, 1,
                                         g_bit_storage((gulong)budget->highest_edge[level]) - 1);
    case 2:
        return builder_draw(self, 1, budget->skinny_length[level]);
    case 3:
        return draw_multiple(self, tiles);
    case 4:
        return draw_multiple(self, tiles) + ((size_t)1 << builder_draw(self, 0, 4));
    case 5:
        return draw_multiple(self, tiles) - 1;
    default:
        return builder_draw(self, 1, budget->largest_random[level]);
    }
}

/* Fast kernels want all sizes to be whole tiles, which independent draws would seldom give. */
static void draw_sizes(case_builder *self, const GArray *tiles, blas_case *call) {
    bool whole = one_in(self, 3);
    size_t same = one_in(self, 4) ? draw_multiple(self, tiles) : 0;
    FOR_EACH_FIELD (field, self->function) {
        parameter_kind kind = field->parameter->kind;
        if (field->part != PART_SETTING || field->type == ARGUMENT_OPTION)
            continue;
        size_t size = !builder_is_extent(field) ? builder_draw(self, 0, one_in(self, 4) ? 9 : 3)
                      : same                    ? same
                      : whole                   ? draw_multiple(self, tiles)
                                                : draw_extent(self, tiles);
        if (parameter_is_bandwidth(kind) && one_in(self, 2))
            size = builder_draw(self, 0, call->setting[SIZE_N] + 1);
        *case_slot(call, field) = MAX(size, parameter_minimum(kind));
    }
}

/* Fast kernels take no offset either. */
static void draw_placements(case_builder *self, G_GNUC_UNUSED const GArray *tiles,
                            blas_case *call) {
    size_t rarity = (size_t[]){0, 0, 6, 2, 1}[builder_draw(self, 0, 4)];
    FOR_EACH_FIELD (field, self->function) {
        if (!builder_is_placement(field))
            continue;
        bool is_increment = field->part == PART_STEP && field->parameter->kind == VECTOR;
        size_t value = one_in(self, 2) && !is_increment ? (size_t)1 << builder_draw(self, 0, 6)
                                                        : builder_draw(self, 1, 5);
        if (field->part == PART_STRIDE && field->parameter->role == IN && one_in(self, 3))
            value = STRIDE_SHARED;
        *case_slot(call, field) = rarity && one_in(self, rarity) ? value : 0;
    }
    call->buffers = (buffer_kind)builder_draw(self, BUFFERS_GUARDED, BUFFERS_BARE);
}

static const scalar_kind *draw_kind(case_builder *self, parameter_kind which) {
    const scalar_kind *kind = &scalar_kinds[builder_draw(self, 0, SCALAR_KIND_COUNT - 1)];
    return scalar_can_be(self->function, which, kind) && !one_in(self, 4) ? kind : scalar_kinds;
}

/* These go together, since scalars of extreme magnitude need data that makes up for them. */
static void draw_values(case_builder *self, G_GNUC_UNUSED const GArray *tiles, blas_case *call) {
    blas_case other = builder_case(self);
    call->alpha = other.alpha;
    call->beta = other.beta;
    data_kind data = call->data =
        one_in(self, 3) ? DATA_EXACT : (data_kind)builder_draw(self, 0, DATA_KIND_COUNT - 1);
    if (data_has_fractions(data))
        builder_use_fractions(self, call, data);
    const scalar_kind *alpha = draw_kind(self, ALPHA);
    *call = scalars_set(self, *call, alpha, draw_kind(self, BETA));
    size_t operand = builder_draw(self, 0, self->function->operand_count - 1);
    if (data_is_infinite(data) && !special_can_be_infinite(self->function, operand))
        operand = self->function->operand_count - 1;
    bool special = data_is_special(call->data);
    call->data_in = special && (data_is_infinite(data) || !one_in(self, 4))
                        ? self->function->operands[operand]
                        : NULL;
    call->data_at = special && data != DATA_ZERO && data != DATA_DENORMAL
                        ? builder_draw(self, 0, (size_t)1 << builder_draw(self, 0, 12))
                        : 0;
}

static void (*const sides[])(case_builder *, const GArray *, blas_case *) = {
    draw_options, draw_sizes, draw_placements, draw_values};

blas_case random_case_new(case_builder *self, const GArray *tiles) {
    blas_case call = case_smallest(self->function);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        sides[i](self, tiles, &call);
    return call;
}

/* Where operands lie in one buffer follows from their sizes, so that is not kept. */
blas_case random_case_varied(case_builder *self, const GArray *tiles, blas_case call) {
    if (call.shared)
        draw_placements(self, tiles, &call);
    call.shared = 0;
    call.threads = 0;
    for (size_t count = builder_draw(self, 1, 2); count > 0; count--)
        sides[builder_draw(self, 0, G_N_ELEMENTS(sides) - 1)](self, tiles, &call);
    return call;
}

static bool is_too_large(const blas_case *call) {
    return storage_work(call) > MOST_WORK || storage_total_elements(call) > MOST_ELEMENTS;
}

void random_case_add(case_builder *self, blas_case call) {
    builder_settle_sizes(&call);
    if (!case_check(&call, NULL) || is_too_large(&call) ||
        (call.data == DATA_ZERO && !special_can_be_zero(self->function)))
        return;
    if (call.buffers == BUFFERS_BARE && one_in(self, 2))
        buffers_add_against_guard_pages(self, call);
    else if (!one_in(self, 8) || !placement_add_shared_at_random(self, call))
        builder_add(self, call);
}
