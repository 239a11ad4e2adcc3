#include "case_builder.h"

/* Work-group and tile sizes are powers of two, so their edges lie beside the powers of two. */
static GArray *edges(const case_builder *self) {
    static const size_t highest[][4] = {
        {0, 256, 64, 16}, {0, 16384, 256, 128}, {0, 262144, 1024, 256}};
    GArray *sizes = g_array_new(false, false, sizeof(size_t));
    g_array_append_vals(sizes, ((size_t[]){1, 2}), 2);
    for (size_t edge = 4; edge <= highest[self->tier][builder_level(self)];
         edge *= self->tier == TIER_QUICK ? 4 : 2)
        g_array_append_vals(sizes, ((size_t[]){edge - 1, edge, edge + 1}), 3);
    return sizes;
}

static bool has_field(const case_builder *self, bool (*wanted)(const argument *)) {
    FOR_EACH_FIELD (field, self->function)
        if (wanted(field))
            return true;
    return false;
}

static bool is_scalar(const argument *field) {
    return field->part == PART_SCALAR;
}

static size_t extent_count(const case_builder *self) {
    size_t count = 0;
    FOR_EACH_FIELD (field, self->function)
        count += builder_is_extent(field);
    return count;
}

/* At least `least` cases, and in all tiers but the quickest every combination of options. */
static size_t rounds(const case_builder *self, size_t least) {
    return self->tier == TIER_QUICK
               ? 2
               : MAX(builder_option_count(self), least) * (self->tier == TIER_FULL ? 3 : 1);
}

static blas_case round_case(case_builder *self, size_t round) {
    return self->tier == TIER_QUICK ? builder_case(self) : builder_case_with_options(self, round);
}

static void options(case_builder *self) {
    size_t count = builder_option_count(self);
    for (size_t i = 0; count > 1 && i < count * builder_by_tier(self, 1, 2, 6); i++)
        builder_add(self, builder_case_with_options(self, i));
}

/* Bandwidths of 0 and of more than the matrix holds, and windows, channels and batches of 1. */
static void minor_sizes(case_builder *self) {
    blas_case all_least = builder_case(self);
    FOR_EACH_FIELD (field, self->function) {
        parameter_kind kind = field->parameter->kind;
        if (field->type != ARGUMENT_SIZE || field->part != PART_SETTING || builder_is_extent(field))
            continue;
        *case_slot(&all_least, field) = parameter_minimum(kind);
        for (size_t i = 0; i < builder_by_tier(self, 2, 8, 16); i++) {
            blas_case call = builder_case(self);
            size_t large =
                parameter_is_bandwidth(kind) ? call.setting[SIZE_N] + i / 2 - 1 : 4 + i / 2;
            *case_slot(&call, field) = i % 2 ? large : parameter_minimum(kind);
            builder_add(self, call);
        }
    }
    builder_add(self, all_least);
}

static void sizes(case_builder *self) {
    g_autoptr(GArray) ladder = edges(self);
    for (guint i = 0; extent_count(self) && i < ladder->len; i++) {
        size_t size = g_array_index(ladder, size_t, i);
        FOR_EACH_FIELD (field, self->function) {
            if (!builder_is_extent(field) || (self->tier == TIER_QUICK && size > 1))
                continue;
            blas_case call = builder_case(self);
            *case_slot(&call, field) = size;
            builder_add(self, call);
        }
        blas_case square = builder_case(self);
        builder_set_extents(&square, size);
        if (!routine_parameter(self->function->routine, KERNEL_MODE) || size <= 33)
            builder_add(self, square);
    }
    minor_sizes(self);
}

/* One extent long and the others short. A long vector is past one pass of a reduction's grid. */
static void long_and_skinny(case_builder *self) {
    static const size_t lengths[][4] = {
        {0, 40001, 300, 70}, {0, 300007, 1100, 530}, {0, 4200003, 4100, 2100}};
    FOR_EACH_FIELD (field, self->function) {
        for (size_t i = 0; builder_is_extent(field) && i < builder_by_tier(self, 1, 2, 4); i++) {
            blas_case call = builder_case(self);
            builder_set_extents(&call, 1 + 2 * i);
            size_t length = lengths[self->tier][builder_level(self)];
            /* A square operand grows with the square of its extent. */
            bool square =
                builder_level(self) > 1 && (routine_parameter(self->function->routine, TRIANGLE));
            *case_slot(&call, field) = (square ? length / 2 : length) - i;
            builder_add(self, call);
        }
    }
}

/* The fast kernels want no offsets, unit increments, and sizes that are multiples of their tiles.
 */
static blas_case aligned_case(case_builder *self, size_t round, size_t size) {
    blas_case call = round_case(self, round);
    builder_set_extents(&call, size);
    size_t doubled = builder_draw(self, 0, extent_count(self));
    FOR_EACH_FIELD (field, self->function)
        if (builder_is_extent(field) && doubled-- == 1 && self->tier != TIER_QUICK)
            *case_slot(&call, field) *= 2;
    return call;
}

static void aligned_around(case_builder *self, size_t size) {
    for (size_t i = 0; i < rounds(self, 3); i++)
        builder_add(self, aligned_case(self, i, size));
    /* Each condition of a fast path is missed alone, by one and by a whole vector. */
    FOR_EACH_FIELD (field, self->function) {
        if (self->tier == TIER_QUICK || !(builder_is_extent(field) || builder_is_placement(field)))
            continue;
        for (size_t i = 0; i < builder_by_tier(self, 0, builder_level(self) == 2 ? 8 : 4, 12);
             i++) {
            blas_case call =
                aligned_case(self, builder_draw(self, 0, builder_option_count(self) - 1), size);
            size_t whole_vector = builder_is_extent(field) ? size / 4 : 8;
            *case_slot(&call, field) += i % 2 ? whole_vector : 1;
            builder_add(self, call);
        }
    }
}

/* GEMV's fast kernels want m to be a multiple of up to 4096, and the fast transposition a square.
 */
static void aligned_for_fast_kernels(case_builder *self) {
    const routine *row = self->function->routine;
    bool tall = routine_runs_kernel(row, "XgemvFastRot");
    if (builder_level(self) != 2 || !(tall || routine_runs_kernel(row, "Transpose")))
        return;
    for (size_t i = 0; i < builder_option_count(self); i++) {
        blas_case call = builder_case_with_options(self, i);
        builder_set_extents(&call, 256);
        if (tall)
            call.setting[SIZE_M] = builder_by_tier(self, 1024, 4096, 4096);
        builder_add(self, call);
    }
}

static void aligned(case_builder *self) {
    static const size_t tile[][4] = {{0, 2048, 64, 32}, {0, 8192, 128, 64}, {0, 65536, 512, 128}};
    bool convolves = routine_parameter(self->function->routine, KERNEL_MODE);
    if (extent_count(self))
        aligned_around(self, convolves ? 16 : tile[self->tier][builder_level(self)]);
    aligned_for_fast_kernels(self);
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
    /* Past what a 16-bit index can hold. */
    blas_case far = builder_case(self);
    FOR_EACH_FIELD (field, self->function)
        if (field->part == PART_OFFSET ||
            (field->part == PART_STEP && field->parameter->kind != VECTOR))
            *case_slot(&far, field) = (field->part == PART_OFFSET ? 66000 : 4000) + field->operand;
    if (self->tier != TIER_QUICK)
        builder_add(self, far);
    g_autoptr(GArray) ladder = edges(self);
    for (size_t i = 0; i < rounds(self, 8) * 2; i++) {
        blas_case call = round_case(self, i / 2);
        FOR_EACH_FIELD (field, self->function)
            if (i % 2 && parameter_is_dimension(field->parameter->kind))
                *case_slot(&call, field) =
                    g_array_index(ladder, size_t, builder_draw(self, 0, ladder->len - 1));
        builder_scatter(self, &call);
        builder_add(self, call);
    }
}

static void tight(case_builder *self) {
    for (size_t i = 0; i < rounds(self, 8); i++) {
        blas_case call = round_case(self, i);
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
    for (size_t i = 0; i < rounds(self, 6); i++) {
        blas_case call = round_case(self, i);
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
    g_autoptr(GArray) ladder = edges(self);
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
    for (size_t i = 0; i < rounds(self, 8); i++) {
        blas_case call = round_case(self, i);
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
    aligned_around(self, 64);
    scalars(self);
    full_mantissa(self);
    unread(self);
}

/* The sizes that applications run. Direct/tiled thresholds are multiples of 64 up to 2048. */
static void large(case_builder *self) {
    static const size_t sizes_by_level[][8] = {
        {0}, {1 << 24, (1 << 24) + 1}, {4096, 4097}, {383, 640, 895, 896, 1281, 2049, 4096}};
    const routine *row = self->function->routine;
    bool convolves = routine_parameter(row, KERNEL_MODE);
    for (const size_t *size = sizes_by_level[builder_level(self)]; *size && extent_count(self);
         size++) {
        blas_case call = builder_case(self);
        builder_set_extents(&call, convolves ? *size / 16 : *size);
        call.setting[BATCH_COUNT] = routine_parameter(row, BATCH_COUNT) && *size < 2048 ? 2 : 1;
        builder_add(self, call);
    }
    FOR_EACH_FIELD (field, self->function) {
        blas_case call = builder_case(self);
        if (field->parameter->kind == BATCH_COUNT)
            builder_set_extents(&call, 9);
        else if (!builder_is_extent(field) || extent_count(self) < 2 ||
                 routine_parameter(row, TRIANGLE))
            continue;
        *case_slot(&call, field) = field->parameter->kind == BATCH_COUNT ? 5000
                                   : convolves                           ? 5003
                                                                         : 200003;
        builder_add(self, call);
    }
}

const aspect numeric_aspects[] = {
    {"sizes", sizes},
    {"options", options},
    {"offsets", offsets},
    {"aligned", aligned},
    {"skinny", long_and_skinny},
    {"tight", tight},
    {"scalars", scalars},
    {"precision", full_mantissa},
    {"proportional", proportional},
    {"unread", unread},
    {"range", range},
    {"large", large, TIER_FULL},
    {"tiled", tiled, .overrides = true},
    {NULL},
};
