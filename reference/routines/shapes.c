#include "shapes.h"

#include "blas_case.h"

#define OF(kind) call->setting[kind]

/* How an operand is stored when op() of it has the given sizes. */
static shape before_op(const blas_case *call, parameter_kind transpose, parameter_kind rows,
                       parameter_kind columns) {
    return OF(transpose) == NOT_TRANSPOSED ? (shape){OF(rows), OF(columns)}
                                           : (shape){OF(columns), OF(rows)};
}

static size_t positions(size_t image, size_t pad, size_t kernel, size_t dilation, size_t stride) {
    size_t reach = dilation * (kernel - 1) + 1;
    return image + 2 * pad < reach ? 0 : (image + 2 * pad - reach) / stride + 1;
}

shape shape_convolved(const blas_case *call) {
    return (shape){positions(OF(HEIGHT), OF(PAD_H), OF(KERNEL_H), OF(DILATION_H), OF(STRIDE_H)),
                   positions(OF(WIDTH), OF(PAD_W), OF(KERNEL_W), OF(DILATION_W), OF(STRIDE_W))};
}

static size_t output_pixels(const blas_case *call) {
    return shape_convolved(call).rows * shape_convolved(call).columns;
}

/* Each line below defines the function shape_NAME or terms_NAME of a `call`. */
// clang-format off
#define SHAPE(name, value) shape shape_##name(G_GNUC_UNUSED const blas_case *call) { return value; }
#define COLUMN(name, length) SHAPE(name, ((shape){length, 1}))
#define TERMS(name, value) size_t terms_##name(G_GNUC_UNUSED const blas_case *call) { return value; }

SHAPE(m_by_n, ((shape){OF(SIZE_M), OF(SIZE_N)}))
SHAPE(n_by_n, ((shape){OF(SIZE_N), OF(SIZE_N)}))
SHAPE(square_of_side, ((shape){terms_side(call), terms_side(call)}))
SHAPE(op_m_by_n, before_op(call, A_TRANSPOSE, SIZE_M, SIZE_N))
SHAPE(op_m_by_k, before_op(call, A_TRANSPOSE, SIZE_M, SIZE_K))
SHAPE(op_k_by_n, before_op(call, B_TRANSPOSE, SIZE_K, SIZE_N))
SHAPE(op_n_by_k, before_op(call, A_TRANSPOSE, SIZE_N, SIZE_K))

COLUMN(one, 1)
COLUMN(five, 5)
COLUMN(m, OF(SIZE_M))
COLUMN(n, OF(SIZE_N))
COLUMN(rows_of_op_a, shape_op_m_by_n(call).rows)
COLUMN(columns_of_op_a, shape_op_m_by_n(call).columns)
COLUMN(images, OF(BATCH_COUNT) * OF(CHANNELS) * OF(HEIGHT) * OF(WIDTH))
COLUMN(patches, terms_patch(call) * output_pixels(call))
COLUMN(filters, OF(NUM_KERNELS) * terms_patch(call))
COLUMN(feature_maps, OF(BATCH_COUNT) * OF(NUM_KERNELS) * output_pixels(call))

TERMS(none, 0)
TERMS(one, 1)
TERMS(two, 2)
TERMS(n, OF(SIZE_N))
TERMS(k, OF(SIZE_K))
TERMS(two_k, 2 * OF(SIZE_K))
TERMS(columns_of_op_a, shape_op_m_by_n(call).columns)
TERMS(side, OF(OF(SIDE) == LEFT ? SIZE_M : SIZE_N))
TERMS(window, OF(KERNEL_H) * OF(KERNEL_W))
TERMS(patch, OF(CHANNELS) * terms_window(call))
// clang-format on
