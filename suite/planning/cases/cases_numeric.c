#include "generators.h"

static void options(case_builder *self) {
    size_t count = builder_option_count(self);
    for (size_t i = 0; count > 1 && i < count * builder_budget(self)->per_option_set; i++)
        builder_add(self, builder_case_with_options(self, i));
}

/* Indices past 16 bits. Matrices are a little more than a tile, so that whole and partial tiles and
 * the rest of a sum all lie that far. */
static void far_apart(case_builder *self) {
    for (size_t i = 0; i < builder_budget(self)->far_apart[builder_level(self)]; i++) {
        blas_case call = builder_case(self);
        FOR_EACH_FIELD (field, self->function) {
            if (field->part == PART_OFFSET)
                *case_slot(&call, field) = i ? 0 : 2 * (size_t)PAST_SHORT + field->operand;
            else if (field->part == PART_STEP && field->parameter->kind != VECTOR)
                *case_slot(&call, field) = 1000 + field->operand;
            else if (builder_level(self) > 1 && parameter_is_dimension(field->parameter->kind))
                *case_slot(&call, field) = builder_draw(self, 66, 71);
        }
        builder_add(self, call);
    }
}

static void offsets(case_builder *self) {
    FOR_EACH_FIELD (field, self->function) {
        for (size_t i = 0; builder_is_placement(field) && i < builder_budget(self)->per_placement;
             i++) {
            blas_case call = builder_case(self);
            bool shares = field->part == PART_STRIDE && field->parameter->role == IN && i == 1;
            *case_slot(&call, field) = shares ? STRIDE_SHARED : i == 1 ? 37 : 1 + i;
            builder_add(self, call);
        }
    }
    far_apart(self);
    for (size_t i = 0; i < builder_rounds(self, 8) * 2; i++) {
        blas_case call = builder_round_case(self, i / 2);
        if (i % 2)
            sizes_draw_edges(self, &call);
        builder_scatter(self, &call);
        builder_add(self, call);
    }
}

/* By default the tiled GEMM kernel starts only at sizes of several hundred. */
static void tiled(case_builder *self) {
    const routine *row = self->function->routine;
    if (!builder_choose_tiled(self) ||
        (!builder_budget(self)->variants && row->parameters[1].kind != A_TRANSPOSE))
        return;
    for (size_t i = 0; i < builder_rounds(self, 8); i++) {
        blas_case call = builder_round_case(self, i);
        builder_add(self, call);
        FOR_EACH_FIELD (field, self->function)
            if (builder_is_extent(field) && builder_budget(self)->variants)
                *case_slot(&call, field) = builder_draw(self, 1, 140);
        builder_scatter(self, &call);
        call.buffers = BUFFERS_TIGHT;
        builder_add(self, call);
    }
    if (!builder_budget(self)->variants)
        return;
    sizes_aligned_around(self, 64);
    sizes_deep(self, 64);
    data_in_brief(self);
}

const aspect numeric_aspects[] = {
    {.name = "sizes", .generate = sizes_at_edges},
    {.name = "options", .generate = options, .in_sample = true},
    {.name = "offsets", .generate = offsets, .in_sample = true},
    {.name = "aligned", .generate = sizes_aligned},
    {.name = "skinny", .generate = sizes_skinny},
    {.name = "large", .generate = sizes_large, .first_tier = TIER_FULL},
    {.name = "thresholds", .generate = sizes_at_thresholds, .first_tier = TIER_FULL},
    {.name = "tiled", .generate = tiled, .overrides = true},
    {NULL},
};
