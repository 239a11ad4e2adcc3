#include "cases_speed.h"

#include "case_builder.h"

#include "support.h"
#include <math.h>

enum { BANDWIDTH = 16, BATCH = 16, LONG_BATCH = 256, THIN_SIDE = 16, USUAL_THRESHOLD = 512 };

static bool has(const blas_case *call, parameter_kind kind) {
    return routine_parameter(call->function->routine, kind) != NULL;
}

static bool is_plain_gemm(const blas_case *call) {
    return g_str_equal(call->function->family, "gemm");
}

static bool only_gemm(blas_case *call, G_GNUC_UNUSED const device_parameters *own) {
    return is_plain_gemm(call);
}

/* A tall matrix, or a product with few columns, as in a language model's layers. */
static bool skinny(blas_case *call, G_GNUC_UNUSED const device_parameters *own) {
    call->setting[SIZE_M] *= 4;
    call->setting[has(call, SIZE_M) ? SIZE_N : SIZE_K] = THIN_SIDE;
    if (!has(call, SIZE_M))
        call->setting[SIZE_M] = 1;
    return has(call, SIZE_M) || has(call, SIZE_K);
}

static bool transposed(blas_case *call, G_GNUC_UNUSED const device_parameters *own) {
    const parameter *option = routine_parameter(call->function->routine, A_TRANSPOSE);
    if (option)
        call->setting[A_TRANSPOSE] =
            case_option_allowed(call->function, option, TRANSPOSED) ? TRANSPOSED : CONJUGATED;
    return option != NULL;
}

/* Extents that no tile divides, and so the general kernels. */
static bool ragged(blas_case *call, G_GNUC_UNUSED const device_parameters *own) {
    FOR_EACH_FIELD (field, call->function)
        if (parameter_is_dimension(field->parameter->kind))
            *case_slot(call, field) -= 3;
    return is_plain_gemm(call) || g_str_equal(call->function->family, "gemv") ||
           g_str_equal(call->function->family, "axpy");
}

/* The kernels that pad serve any size too, and OMATCOPY runs them alone. */
static bool ragged_copy(blas_case *call, const device_parameters *own) {
    ragged(call, own);
    return g_str_equal(call->function->family, "omatcopy");
}

static bool ragged_transposition(blas_case *call, const device_parameters *own) {
    return ragged_copy(call, own) && transposed(call, own);
}

static bool long_batch(blas_case *call, G_GNUC_UNUSED const device_parameters *own) {
    call->setting[BATCH_COUNT] = LONG_BATCH;
    return call->function->routine->batching != SINGLE_CALL;
}

/* The least cube that gets the tiled kernel. */
static bool tiled(blas_case *call, const device_parameters *own) {
    const tuning_set *set =
        device_parameters_of(own, kernel_find("GemmRoutine"), call->function->precision);
    builder_set_extents(call, set ? MAX(set->values[0], 2) : USUAL_THRESHOLD);
    return is_plain_gemm(call);
}

static bool direct(blas_case *call, const device_parameters *own) {
    bool applies = tiled(call, own);
    call->setting[SIZE_K]--;
    return applies;
}

// clang-format off
const speed_shape speed_shapes[] = {
    {"small",           {1 << 10,   64,  32}, {1 << 12,   64,   64}, true,  NULL},
    {"medium",          {1 << 16,  256, 128}, {1 << 20, 1024, 1024}, true,  NULL},
    {"large",           {1 << 21, 1024, 256}, {1 << 24, 4096, 2048}, true,  NULL},
    {"huge",            {1,          1, 512}, {1,          1, 4096}, true,  only_gemm},
    {"skinny",          {1,       1024, 256}, {1,       4096, 1024}, false, skinny},
    {"transposed",      {1,        512, 128}, {1,       2048, 1024}, false, transposed},
    {"ragged",          {1 << 18,  512, 256}, {1 << 22, 2048, 1024}, false, ragged},
    {"ragged_copy",     {1,        512,   1}, {1,       2048,    1}, false, ragged_copy},
    {"ragged_turn",     {1,        512,   1}, {1,       2048,    1}, false, ragged_transposition},
    {"long_batch",      {1 << 10,    1,  16}, {1 << 12,    1,   64}, false, long_batch},
    {"below_threshold", {1,          1,   1}, {1,          1,    1}, false, direct},
    {"above_threshold", {1,          1,   1}, {1,          1,    1}, false, tiled},
    {0},
};
// clang-format on

bool speed_case_is_sample(const speed_shape *row, const function *called) {
    static const char *const samples[] = {
        "?axpy ragged",       "ddot medium",          "hdot medium",      "?dotc medium",
        "?gemv medium",       "?gemv transposed",     "?gemv ragged",     "?trsv medium",
        "dger medium",        "hger medium",          "?gerc medium",     "?omatcopy medium",
        "?omatcopy ragged_*", "?omatcopy transposed", "?gemm ragged",     "?gemm above_threshold",
        "dgemm huge",         "?trsm small",          "?convgemm medium", NULL};
    return names_any_glob(samples, phrase("%s %s", called->name, row->name));
}

/* A layer of a convolutional network: 3 by 3 filters, and as many of them as channels. */
static void set_image(blas_case *call, size_t extent) {
    call->setting[HEIGHT] = call->setting[WIDTH] = CLAMP(extent / 4, 8, MAX(extent / 16, 64));
    call->setting[CHANNELS] = MIN(extent / 8, 128);
    call->setting[NUM_KERNELS] = has(call, NUM_KERNELS) ? call->setting[CHANNELS] : 1;
    call->setting[KERNEL_H] = call->setting[KERNEL_W] = 3;
    call->setting[PAD_H] = call->setting[PAD_W] = 1;
}

bool speed_case(const speed_shape *row, const function *called, bool on_cpu,
                const device_parameters *own, blas_case *call) {
    int level = builder_level(&(case_builder){.function = called});
    size_t extent = (on_cpu ? row->on_cpu : row->on_gpu)[level - 1];
    *call = case_smallest(called);
    /* A batch does about the work of one call of its shape. */
    if (called->routine->batching != SINGLE_CALL && row->adjust != long_batch) {
        call->setting[BATCH_COUNT] = BATCH;
        extent = MAX(extent / (level == 1 ? BATCH : 2), 1);
    }
    FOR_EACH_FIELD (field, called) {
        if (field->part == PART_SCALAR)
            case_set_scalar(call, field, field->parameter->kind == ALPHA ? 2 : 3);
        else if (parameter_is_dimension(field->parameter->kind))
            *case_slot(call, field) = extent;
        else if (parameter_is_bandwidth(field->parameter->kind))
            *case_slot(call, field) = BANDWIDTH;
    }
    if (has(call, KERNEL_MODE))
        set_image(call, extent);
    return !row->adjust || row->adjust(call, own);
}

double speed_case_size(const blas_case *call) {
    double product = 1, count = 0;
    FOR_EACH_FIELD (field, call->function) {
        if (builder_is_extent(field)) {
            product *= (double)case_value(call, field);
            count++;
        }
    }
    return pow(product, 1 / fmax(count, 1));
}
