#include "generators.h"

static void scalars(case_builder *self) {
    static const double complex special[] = {0, 1, -1, I, 2 - 3 * I};
    const routine *row = self->function->routine;
    size_t count =
        self->function->precision->components == 2 ? builder_budget(self)->complex_scalars : 3;
    size_t pairs = routine_parameter(row, BETA) ? count * count : count;
    for (size_t i = 0; (routine_parameter(row, ALPHA) || routine_parameter(row, BETA)) &&
                       i < pairs * builder_budget(self)->per_scalar_pair;
         i++) {
        blas_case call = builder_case(self);
        FOR_EACH_FIELD (field, self->function)
            if (field->part == PART_SCALAR)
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

bool data_ranks_complex(const case_builder *self) {
    return self->function->precision->components == 2 && self->function->operands[0]->kind == INDEX;
}

/* Where a complex search cannot be excused for ranking by real parts. */
static void proportional(case_builder *self) {
    if (!data_ranks_complex(self))
        return;
    g_autoptr(GArray) ladder = sizes_edges(self);
    for (guint i = 0; i < ladder->len; i++) {
        blas_case call = builder_case_of_size(self, g_array_index(ladder, size_t, i));
        call.data = DATA_PROPORTIONAL;
        builder_add(self, call);
    }
}

static void unread_in(case_builder *self, size_t repeats, size_t size) {
    bool hermitian = false;
    for (size_t i = 0; i < self->function->operand_count; i++)
        hermitian |= self->function->operands[i]->form == HERMITIAN;
    for (size_t i = 0; i < repeats; i++) {
        blas_case call = builder_case_of_size(self, size);
        call.data = DATA_UNREAD;
        if (hermitian)
            builder_add(self, call);
        FOR_EACH_FIELD (field, self->function) {
            if (field->part != PART_SCALAR)
                continue;
            blas_case zeroed = call;
            case_set_scalar(&zeroed, field, 0);
            builder_add(self, zeroed);
        }
    }
}

static void unread(case_builder *self) {
    unread_in(self, builder_budget(self)->unread, 0);
    unread_in(self, builder_budget(self)->unread_tile, 64);
}

static void range(case_builder *self) {
    for (data_kind data = DATA_HUGE; data <= DATA_WIDE; data++) {
        for (size_t i = 0; i < builder_budget(self)->per_range; i++) {
            blas_case call = builder_case(self);
            builder_use_fractions(self, &call, data);
            builder_add(self, call);
        }
    }
}

void data_in_brief(case_builder *self) {
    scalars(self);
    full_mantissa(self);
    unread(self);
    if (!builder_budget(self)->variants)
        return;
    special_in_brief(self);
    placement_shared_in_brief(self);
}

const aspect data_aspects[] = {
    {.name = "scalars", .generate = scalars},
    {.name = "precision", .generate = full_mantissa},
    {.name = "proportional", .generate = proportional},
    {.name = "unread", .generate = unread},
    {.name = "range", .generate = range},
    {.name = "zeros", .generate = special_zeros, .first_tier = TIER_STANDARD},
    {.name = "ties", .generate = special_ties, .first_tier = TIER_STANDARD},
    {.name = "infinity", .generate = special_infinity, .first_tier = TIER_STANDARD},
    {.name = "denormals", .generate = special_denormals, .first_tier = TIER_STANDARD},
    {.name = "magnitudes", .generate = special_magnitudes, .first_tier = TIER_STANDARD},
    {.name = "shared", .generate = placement_shared, .first_tier = TIER_STANDARD},
    {.name = "far", .generate = placement_far, .first_tier = TIER_FULL},
    {NULL},
};
