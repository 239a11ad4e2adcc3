#include "changed_calls.h"

#include "case_builder.h"
#include "shapes.h"
#include "storage.h"

#include <math.h>
#include <string.h>

#define CHANGE(name) void name(blas_case call, GArray *calls)
#define ADD(made) g_array_append_vals(calls, (blas_case[]){made}, 1)

blas_case changed_calls_override(blas_case call, const char *override) {
    g_autoptr(GString) text = g_string_new(override);
    g_auto(GStrv) others = g_strsplit(call.tuning ? call.tuning : "", ";", 0);
    for (char **each = others; *each; each++)
        if (strncmp(*each, override, strcspn(override, ":") + 1) != 0)
            g_string_append_printf(text, ";%s", *each);
    call.tuning = g_intern_string(text->str);
    return call;
}

static const function *function_of(const char *family, const precision *type) {
    for (size_t i = 0; i < function_count(); i++)
        if (function_at(i)->precision == type && g_str_equal(function_at(i)->family, family))
            return function_at(i);
    g_assert_not_reached();
}

static const precision *real_part_of(const blas_case *call) {
    return &precisions[call->function->precision->id == PRECISION_Z ? PRECISION_D : PRECISION_S];
}

/* NULL if the function has no operand of that name. */
static placement *place_of(blas_case *call, const char *operand) {
    for (size_t i = 0; i < call->function->operand_count; i++)
        if (g_str_equal(call->function->operands[i]->name, operand))
            return &call->placement[i];
    return NULL;
}

/* A call of another routine, with each setting, scalar and operand that both have. */
static blas_case converted(blas_case call, const char *family, const precision *type) {
    blas_case made = case_smallest(function_of(family, type));
    FOR_EACH_FIELD (field, made.function) {
        parameter_kind kind = field->parameter->kind;
        if (field->part == PART_SETTING && routine_parameter(call.function->routine, kind))
            made.setting[kind] = call.setting[kind];
        else if (field->part == PART_SCALAR && routine_parameter(call.function->routine, kind))
            case_set_scalar(&made, field, kind == ALPHA ? call.alpha : call.beta);
    }
    for (size_t i = 0; i < made.function->operand_count; i++) {
        const placement *same = place_of(&call, made.function->operands[i]->name);
        made.placement[i] = same ? *same : (placement){0};
        if (made.function->routine->batching == SINGLE_CALL)
            made.placement[i].stride_excess = made.placement[i].short_stride = 0;
    }
    made.buffers = call.buffers;
    made.tuning = call.tuning;
    made.define = call.define;
    made.seed = call.seed;
    return made;
}

static blas_case sibling(blas_case call, const char *family) {
    return converted(call, family, call.function->precision);
}

CHANGE(longer_buffers) {
    call.buffers = BUFFERS_GUARDED;
    ADD(call);
}

CHANGE(search_of_a_copy) {
    ADD(sibling(call, "copy"));
    *place_of(&call, "x") = (placement){0};
    call.shared = 0;
    ADD(call);
}

CHANGE(dot_with_ones) {
    ADD(sibling(call, "dotu"));
}

/* The real parts of a complex vector, or its imaginary ones. */
static placement part_of(placement whole, size_t part) {
    return (placement){.offset = 2 * whole.offset + part, .step_excess = 2 * whole.step_excess + 1};
}

CHANGE(sums_of_parts) {
    for (size_t part = 0; part < 2; part++) {
        blas_case real = converted(call, call.function->family, real_part_of(&call));
        *place_of(&real, "x") = part_of(*place_of(&call, "x"), part);
        real.buffers = BUFFERS_GUARDED;
        ADD(real);
    }
}

/* One line of B stands for each. */
CHANGE(transpose_then_negate) {
    call.setting[A_TRANSPOSE] = TRANSPOSED;
    call.alpha = conj(call.alpha);
    ADD(call);
    blas_case line = converted(call, "scal", real_part_of(&call));
    line.setting[SIZE_N] = call.setting[call.setting[LAYOUT] == ROW_MAJOR ? SIZE_M : SIZE_N];
    line.alpha = -1;
    *place_of(&line, "x") = part_of((placement){.offset = place_of(&call, "b")->offset}, 1);
    ADD(line);
}

CHANGE(scaled_first) {
    enum { MARGIN = 8 };
    blas_case scaling = sibling(call, "scal");
    int exponent = call.function->precision->max_exponent - MARGIN;
    scaling.alpha = ldexp(1, call.data == DATA_HUGE ? -exponent : exponent);
    scaling.data = call.data;
    ADD(scaling);
    call.data = DATA_FRACTIONS;
    call.data_in = NULL;
    call.data_at = 0;
    ADD(call);
}

CHANGE(zeros_in_output) {
    call.data = DATA_ZERO;
    call.data_in = call.function->operands[call.function->operand_count - 1];
    call.data_at = 0;
    ADD(call);
}

CHANGE(finite_data) {
    call.data = DATA_EXACT;
    call.data_in = NULL;
    call.data_at = 0;
    ADD(call);
}

CHANGE(listed_batch) {
    ADD(sibling(call, "gemmbatched"));
}

/* The first item stands for each. */
CHANGE(each_item_alone) {
    ADD(sibling(call, g_str_has_prefix(call.function->family, "axpy") ? "axpy" : "gemm"));
}

/* Larger products take the tiled kernel, so that is tried too. */
CHANGE(whole_product) {
    size_t transposed = call.function->family[0] == 'h' ? CONJUGATED : TRANSPOSED;
    bool first = call.setting[A_TRANSPOSE] != NOT_TRANSPOSED;
    blas_case product = sibling(call, "gemm");
    product.setting[SIZE_M] = call.setting[SIZE_N];
    product.setting[A_TRANSPOSE] = first ? transposed : NOT_TRANSPOSED;
    product.setting[B_TRANSPOSE] = first ? NOT_TRANSPOSED : transposed;
    ADD(product);
    ADD(changed_calls_override(product, ALWAYS_TILED));
}

CHANGE(direct_kernel) {
    ADD(changed_calls_override(call, "GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=" NEVER_TILED));
}

/* A row-major matrix is the column-major one's transpose. */
CHANGE(other_layout) {
    size_t rows = call.setting[SIZE_M];
    call.setting[LAYOUT] = COLUMN_MAJOR;
    call.setting[SIZE_M] = call.setting[SIZE_N];
    call.setting[SIZE_N] = rows;
    if (routine_parameter(call.function->routine, SIDE)) {
        call.setting[SIDE] = call.setting[SIDE] == LEFT ? RIGHT : LEFT;
        call.setting[TRIANGLE] = call.setting[TRIANGLE] == UPPER ? LOWER : UPPER;
        call.buffers = BUFFERS_GUARDED;
    } else {
        call.setting[A_TRANSPOSE] = NOT_TRANSPOSED;
    }
    ADD(call);
}

CHANGE(from_start_of_buffer) {
    for (size_t i = 0; i < call.function->operand_count; i++)
        call.placement[i].offset = 0;
    call.shared = 0;
    call.buffers = BUFFERS_GUARDED;
    if (storage_last_index(&call) <= INT32_MAX)
        ADD(call);
}

/* The first image stands for each. */
CHANGE(patches_then_product) {
    ADD(sibling(call, "im2col"));
    blas_case product = sibling(call, "gemm");
    product.setting[SIZE_M] = shape_convolved(&call).rows * shape_convolved(&call).columns;
    product.setting[SIZE_N] = call.setting[NUM_KERNELS];
    product.setting[SIZE_K] = terms_patch(&call);
    product.beta = 0;
    ADD(product);
}

CHANGE(wider_band) {
    call.setting[routine_parameter(call.function->routine, BAND_K) ? BAND_K : BAND_KU] = 1;
    ADD(call);
}

CHANGE(without_event) {
    call.event = EVENT_NULL;
    ADD(call);
}

CHANGE(without_temporary_buffer) {
    ADD(sibling(call, "gemm"));
}

CHANGE(whole_scalars) {
    call.breakage = BREAK_NONE;
    call.broken = NULL;
    ADD(call);
}

CHANGE(forwards) {
    call.reversed = 0;
    longer_buffers(call, calls);
}

CHANGE(plain_arrays) {
    if (call.arrays == ARRAYS_FORTRAN)
        call.setting[LAYOUT] = ROW_MAJOR;
    call.arrays = ARRAYS_PLAIN;
    ADD(call);
}

CHANGE(narrow_index) {
    call.result = 0;
    ADD(call);
}
