#include "cases_sizes.h"

static bool has_field(const case_builder *self, bool (*wanted)(const argument *)) {
    FOR_EACH_FIELD (field, self->function)
        if (wanted(field))
            return true;
    return false;
}

static bool is_scalar(const argument *field) {
    return field->part == PART_SCALAR;
}

static void options(case_builder *self) {
    size_t count = builder_option_count(self);
    for (size_t i = 0; count > 1 && i < count * builder_by_tier(self, 1, 2, 6); i++)
        builder_add(self, builder_case_with_options(self, i));
}

/* Indices past 16 bits. Matrices are a little more than a tile, so that whole and partial tiles and
 * the rest of a sum all lie that far. */
static void far_apart(case_builder *self) {
    for (size_t i = 0; i < builder_by_tier(self, 0, builder_level(self) == 3 ? 3 : 1, 6); i++) {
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
        for (size_t i = 0; builder_is_placement(field) && i < builder_by_tier(self, 0, 2, 6); i++) {
            blas_case call = builder_case(self);
            bool shares = field->part == PART_STRIDE && field->parameter->role == IN && i == 1;
            *case_slot(&call, field) = shares ? STRIDE_SHARED : i == 1 ? 37 : 1 + i;
            builder_add(self, call);
        }
    }
    far_apart(self);
    g_autoptr(GArray) ladder = sizes_edges(self);
    for (size_t i = 0; i < builder_rounds(self, 8) * 2; i++) {
        blas_case call = builder_round_case(self, i / 2);
        FOR_EACH_FIELD (field, self->function)
            if (i % 2 && parameter_is_dimension(field->parameter->kind))
                *case_slot(&call, field) =
                    g_array_index(ladder, size_t, builder_draw(self, 0, ladder->len - 1));
        builder_scatter(self, &call);
        builder_add(self, call);
    }
}

static void tight(case_builder *self) {
    for (size_t i = 0; i < builder_rounds(self, 8); i++) {
        blas_case call = builder_round_case(self, i);
        call.buffers = i == 0 || (i > 1 && builder_draw(self, 0, 1)) ? BUFFERS_BARE : BUFFERS_TIGHT;
        if (i % 3 != 1)
            builder_scatter(self, &call);
        builder_add(self, call);
    }
}

static void scalars(case_builder *self) {
    static const double complex special[] = {0, 1, -1, I, 2 - 3 * I};
    const routine *row = self->function->routine;
    size_t count = self->function->precision->components == 2 && self->tier != TIER_QUICK ? 5 : 3;
    size_t pairs = routine_parameter(row, BETA) ? count * count : count;
    for (size_t i = 0; has_field(self, is_scalar) && i < pairs * builder_by_tier(self, 1, 2, 4);
         i++) {
        blas_case call = builder_case(self);
        FOR_EACH_FIELD (field, self->function)
            if (is_scalar(field))
                case_set_scalar(&call, field,
                                special[(field->parameter->kind == ALPHA ? i : i / count) % count]);
        builder_add(self, call);
    }
}

/* Short sums have the tightest bounds, and so show lost precision best. */
static void full_mantissa(case_builder *self) {
    for (size_t i = 0; i < builder_rounds(self, 6); i++) {
        blas_case call = builder_round_case(self, i);
        if (i % 3 == 0)
            builder_set_extents(&call, builder_draw(self, 2, 5));
        builder_use_fractions(self, &call, DATA_FRACTIONS);
        builder_add(self, call);
    }
}

/* Where a complex search cannot be excused for ranking by real parts. */
static void proportional(case_builder *self) {
    if (self->function->precision->components == 1 || self->function->operands[0]->kind != INDEX)
        return;
    g_autoptr(GArray) ladder = sizes_edges(self);
    for (guint i = 0; i < ladder->len; i++) {
        blas_case call = builder_case(self);
        builder_set_extents(&call, g_array_index(ladder, size_t, i));
        call.data = DATA_PROPORTIONAL;
        builder_add(self, call);
    }
}

static void unread_in(case_builder *self, size_t repeats, size_t size) {
    bool hermitian = false;
    for (size_t i = 0; i < self->function->operand_count; i++)
        hermitian |= self->function->operands[i]->form == HERMITIAN;
    for (size_t i = 0; i < repeats; i++) {
        blas_case call = builder_case(self);
        call.data = DATA_UNREAD;
        if (size)
            builder_set_extents(&call, size);
        if (hermitian)
            builder_add(self, call);
        FOR_EACH_FIELD (field, self->function) {
            if (!is_scalar(field))
                continue;
            blas_case zeroed = call;
            case_set_scalar(&zeroed, field, 0);
            builder_add(self, zeroed);
        }
    }
}

static void unread(case_builder *self) {
    unread_in(self, builder_by_tier(self, 1, 3, 8), 0);
    unread_in(self, builder_by_tier(self, 0, 2, 4), 64);
}

static void range(case_builder *self) {
    for (data_kind data = DATA_HUGE; data <= DATA_WIDE; data++) {
        for (size_t i = 0; i < builder_by_tier(self, 1, 3, 8); i++) {
            blas_case call = builder_case(self);
            builder_use_fractions(self, &call, data);
            builder_add(self, call);
        }
    }
}

/* By default the tiled GEMM kernel starts only at sizes of several hundred. */
static void tiled(case_builder *self) {
    const routine *row = self->function->routine;
    if (!routine_runs_kernel(row, "GemmRoutine") ||
        (self->tier == TIER_QUICK && row->parameters[1].kind != A_TRANSPOSE))
        return;
    self->tuning = g_intern_static_string(ALWAYS_TILED);
    for (size_t i = 0; i < builder_rounds(self, 8); i++) {
        blas_case call = builder_round_case(self, i);
        builder_add(self, call);
        FOR_EACH_FIELD (field, self->function)
            if (builder_is_extent(field) && self->tier != TIER_QUICK)
                *case_slot(&call, field) = builder_draw(self, 1, 140);
        builder_scatter(self, &call);
        call.buffers = BUFFERS_TIGHT;
        builder_add(self, call);
    }
    if (self->tier == TIER_QUICK)
        return;
    sizes_aligned_around(self, 64);
    sizes_deep(self, 64);
    scalars(self);
    full_mantissa(self);
    unread(self);
}

const aspect numeric_aspects[] = {
    {"sizes", sizes_at_edges},
    {"options", options},
    {"offsets", offsets},
    {"aligned", sizes_aligned},
    {"skinny", sizes_skinny},
    {"tight", tight},
    {"scalars", scalars},
    {"precision", full_mantissa},
    {"proportional", proportional},
    {"unread", unread},
    {"range", range},
    {"large", sizes_large, TIER_FULL},
    {"thresholds", sizes_at_thresholds, TIER_FULL},
    {"tiled", tiled, .overrides = true},
    {NULL},
};
