#include "generators.h"

#include "kernels.h"

/* Work-group and tile sizes are powers of two, so their edges lie beside the powers of two. */
GArray *sizes_edges(const case_builder *self) {
    GArray *sizes = g_array_new(false, false, sizeof(size_t));
    g_array_append_vals(sizes, ((size_t[]){1, 2}), 2);
    for (size_t edge = 4; edge <= builder_budget(self)->highest_edge[builder_level(self)];
         edge *= builder_budget(self)->edge_ratio)
        g_array_append_vals(sizes, ((size_t[]){edge - 1, edge, edge + 1}), 3);
    return sizes;
}

/* Whole tiles and partial ones are read by different code. */
void sizes_draw_edges(case_builder *self, blas_case *call) {
    g_autoptr(GArray) ladder = sizes_edges(self);
    FOR_EACH_FIELD (field, self->function)
        if (parameter_is_dimension(field->parameter->kind))
            *case_slot(call, field) =
                g_array_index(ladder, size_t, builder_draw(self, 0, ladder->len - 1));
}

static size_t extent_count(const case_builder *self) {
    size_t count = 0;
    FOR_EACH_FIELD (field, self->function)
        count += builder_is_extent(field);
    return count;
}

/* Bandwidths of 0 and of more than the matrix holds, and windows, channels and batches of 1. */
static void minor_sizes(case_builder *self) {
    blas_case all_least = builder_case(self);
    FOR_EACH_FIELD (field, self->function) {
        parameter_kind kind = field->parameter->kind;
        if (field->type != ARGUMENT_SIZE || field->part != PART_SETTING || builder_is_extent(field))
            continue;
        *case_slot(&all_least, field) = parameter_minimum(kind);
        for (size_t i = 0; i < builder_budget(self)->per_minor_size; i++) {
            blas_case call = builder_case(self);
            size_t large =
                parameter_is_bandwidth(kind) ? call.setting[SIZE_N] + i / 2 - 1 : 4 + i / 2;
            *case_slot(&call, field) = i % 2 ? large : parameter_minimum(kind);
            builder_add(self, call);
        }
    }
    builder_add(self, all_least);
}

void sizes_at_edges(case_builder *self) {
    g_autoptr(GArray) ladder = sizes_edges(self);
    for (guint i = 0; extent_count(self) && i < ladder->len; i++) {
        size_t size = g_array_index(ladder, size_t, i);
        /* With one extent, the square case below has the same size. */
        bool alone = size == 1 || size <= builder_budget(self)->longest_alone ||
                     (builder_budget(self)->variants && extent_count(self) > 1);
        FOR_EACH_FIELD (field, self->function) {
            if (!builder_is_extent(field) || !alone)
                continue;
            blas_case call = builder_case(self);
            *case_slot(&call, field) = size;
            builder_add(self, call);
        }
        blas_case square = builder_case_of_size(self, size);
        if (!routine_parameter(self->function->routine, KERNEL_MODE) || size <= 33)
            builder_add(self, square);
    }
    minor_sizes(self);
}

/* A convolution's kernels split each index into many parts, each of which must be wide enough. */
static void long_windows(case_builder *self) {
    if (!builder_budget(self)->variants || !routine_parameter(self->function->routine, KERNEL_MODE))
        return;
    FOR_EACH_FIELD (field, self->function) {
        if (field->type != ARGUMENT_SIZE || field->part != PART_SETTING ||
            field->parameter->kind == BATCH_COUNT)
            continue;
        blas_case call = case_smallest(self->function);
        call.setting[KERNEL_MODE] = builder_draw(self, CROSS_CORRELATION, CONVOLUTION);
        *case_slot(&call, field) = PAST_SHORT;
        builder_add(self, call);
    }
}

/* One extent long and the others short. A long vector is past one pass of a reduction's grid. */
void sizes_skinny(case_builder *self) {
    FOR_EACH_FIELD (field, self->function) {
        for (size_t i = 0; builder_is_extent(field) && i < builder_budget(self)->per_skinny_extent;
             i++) {
            blas_case call = builder_case_of_size(self, 1 + 2 * i);
            size_t length = builder_budget(self)->skinny_length[builder_level(self)];
            /* A square operand grows with the square of its extent. */
            bool square =
                builder_level(self) > 1 && (routine_parameter(self->function->routine, TRIANGLE));
            *case_slot(&call, field) = (square ? length / 2 : length) - i;
            builder_add(self, call);
        }
    }
    long_windows(self);
}

/* The fast kernels want no offsets, unit increments, and sizes that are multiples of their tiles.
 */
static blas_case aligned_case(case_builder *self, size_t round, size_t size) {
    blas_case call = builder_round_case(self, round);
    builder_set_extents(&call, size);
    size_t doubled = builder_draw(self, 0, extent_count(self));
    FOR_EACH_FIELD (field, self->function)
        if (builder_is_extent(field) && doubled-- == 1 && builder_budget(self)->variants)
            *case_slot(&call, field) *= 2;
    return call;
}

/* The kernels on matrices that have a fast path are GEMV's and the copies. */
static bool has_fast_matrix_kernels(const case_builder *self) {
    const routine *row = self->function->routine;
    return builder_level(self) == 2 &&
           (routine_runs_kernel(row, "XgemvFast") || routine_runs_kernel(row, "Transpose"));
}

void sizes_aligned_around(case_builder *self, size_t size) {
    size_t misses = has_fast_matrix_kernels(self)
                        ? builder_budget(self)->fast_matrix_misses
                        : builder_budget(self)->near_misses[builder_level(self)];
    /* Products have many combinations of options, and few kernels for them. */
    size_t twinned = builder_level(self) == 3 ? 5 : 1;
    for (size_t i = 0; i < builder_rounds(self, 3); i++)
        (i % twinned ? builder_add : builder_add_twins)(self, aligned_case(self, i, size));
    /* Each condition of a fast path is missed alone, by one and by a whole vector. */
    FOR_EACH_FIELD (field, self->function) {
        if (!builder_is_extent(field) && !builder_is_placement(field))
            continue;
        for (size_t i = 0; i < misses; i++) {
            blas_case call =
                aligned_case(self, builder_draw(self, 0, builder_option_count(self) - 1), size);
            size_t whole_vector = builder_is_extent(field) ? MIN(size / 4, 32) : 8;
            *case_slot(&call, field) += i % 2 ? whole_vector : 1;
            (builder_is_extent(field) && i < 2 ? builder_add_twins : builder_add)(self, call);
        }
    }
}

/* GEMV's fast kernels want m to be a multiple of up to 4096, and the fast transposition a square.
 */
static void aligned_for_fast_kernels(case_builder *self) {
    bool tall = routine_runs_kernel(self->function->routine, "XgemvFastRot");
    for (size_t i = 0; has_fast_matrix_kernels(self) && i < builder_option_count(self); i++) {
        blas_case call = builder_case_with_options(self, i);
        builder_set_extents(&call, 256);
        if (tall)
            call.setting[SIZE_M] = builder_budget(self)->tall_rows;
        builder_add_twins(self, call);
    }
}

void sizes_aligned(case_builder *self) {
    bool convolves = routine_parameter(self->function->routine, KERNEL_MODE);
    if (extent_count(self))
        sizes_aligned_around(
            self, convolves ? 16 : builder_budget(self)->aligned_size[builder_level(self)]);
    if (convolves)
        sizes_deep(self, 32);
    aligned_for_fast_kernels(self);
}

void sizes_deep(case_builder *self, size_t tile) {
    const routine *row = self->function->routine;
    if (builder_level(self) < 3 || !builder_budget(self)->variants || routine_parameter(row, SIDE))
        return;
    blas_case call = builder_case_of_size(self, tile);
    if (routine_parameter(row, SIZE_K)) {
        call.setting[SIZE_K] = 2 * (size_t)PAST_SHORT / tile + 1;
    } else {
        call.setting[HEIGHT] = 4;
        call.setting[CHANNELS] = 2 * tile + 1;
    }
    builder_add(self, call);
}

/* The sizes that applications run. */
void sizes_large(case_builder *self) {
    static const size_t sizes_by_level[][8] = {
        {0}, {1 << 24, (1 << 24) + 1}, {4096, 4097}, {383, 640, 895, 896, 1281, 2049, 4096}};
    const routine *row = self->function->routine;
    bool convolves = routine_parameter(row, KERNEL_MODE);
    for (const size_t *size = sizes_by_level[builder_level(self)]; *size && extent_count(self);
         size++) {
        blas_case call = builder_case_of_size(self, convolves ? *size / 16 : *size);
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

/* Each device has its own size from which GEMM is tiled, always one of these. */
void sizes_at_thresholds(case_builder *self) {
    if (self->on_host || !g_str_equal(self->function->family, kernel_find("GemmRoutine")->sample))
        return;
    for (size_t threshold = 64; threshold <= 2048; threshold += 64) {
        blas_case call = builder_case_of_size(self, threshold);
        builder_add(self, call);
        call.setting[SIZE_M + builder_draw(self, 0, 2)]--;
        builder_add(self, call);
    }
}
