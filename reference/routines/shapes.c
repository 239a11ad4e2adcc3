#include "shapes.h"

#include "blas_case.h"

static shape column(size_t length) {
    return (shape){length, 1};
}

/* How an operand is stored when op() of it has the given sizes. */
static shape before_op(const blas_case *call, parameter_kind transpose, parameter_kind rows,
                       parameter_kind columns) {
    const size_t *size = call->setting;
    return call->setting[transpose] == NOT_TRANSPOSED ? (shape){size[rows], size[columns]}
                                                      : (shape){size[columns], size[rows]};
}

static size_t positions(size_t image, size_t pad, size_t kernel, size_t dilation, size_t stride) {
    size_t reach = dilation * (kernel - 1) + 1;
    return image + 2 * pad < reach ? 0 : (image + 2 * pad - reach) / stride + 1;
}

shape shape_convolved(const blas_case *call) {
    const size_t *size = call->setting;
    return (shape){
        positions(size[HEIGHT], size[PAD_H], size[KERNEL_H], size[DILATION_H], size[STRIDE_H]),
        positions(size[WIDTH], size[PAD_W], size[KERNEL_W], size[DILATION_W], size[STRIDE_W])};
}

shape shape_one(G_GNUC_UNUSED const blas_case *call) {
    return column(1);
}

shape shape_five(G_GNUC_UNUSED const blas_case *call) {
    return column(5);
}

shape shape_m(const blas_case *call) {
    return column(call->setting[SIZE_M]);
}

shape shape_n(const blas_case *call) {
    return column(call->setting[SIZE_N]);
}

shape shape_rows_of_op_a(const blas_case *call) {
    return column(shape_op_m_by_n(call).rows);
}

shape shape_columns_of_op_a(const blas_case *call) {
    return column(shape_op_m_by_n(call).columns);
}

shape shape_m_by_n(const blas_case *call) {
    return (shape){call->setting[SIZE_M], call->setting[SIZE_N]};
}

shape shape_n_by_n(const blas_case *call) {
    return (shape){call->setting[SIZE_N], call->setting[SIZE_N]};
}

shape shape_op_m_by_n(const blas_case *call) {
    return before_op(call, A_TRANSPOSE, SIZE_M, SIZE_N);
}

shape shape_op_m_by_k(const blas_case *call) {
    return before_op(call, A_TRANSPOSE, SIZE_M, SIZE_K);
}

shape shape_op_k_by_n(const blas_case *call) {
    return before_op(call, B_TRANSPOSE, SIZE_K, SIZE_N);
}

shape shape_op_n_by_k(const blas_case *call) {
    return before_op(call, A_TRANSPOSE, SIZE_N, SIZE_K);
}

shape shape_square_of_side(const blas_case *call) {
    return (shape){terms_side(call), terms_side(call)};
}

shape shape_images(const blas_case *call) {
    return column(call->setting[BATCH_COUNT] * call->setting[CHANNELS] * call->setting[HEIGHT] *
                  call->setting[WIDTH]);
}

shape shape_patches(const blas_case *call) {
    return column(terms_patch(call) * shape_convolved(call).rows * shape_convolved(call).columns);
}

shape shape_filters(const blas_case *call) {
    return column(call->setting[NUM_KERNELS] * terms_patch(call));
}

shape shape_feature_maps(const blas_case *call) {
    return column(call->setting[BATCH_COUNT] * call->setting[NUM_KERNELS] *
                  shape_convolved(call).rows * shape_convolved(call).columns);
}

size_t terms_none(G_GNUC_UNUSED const blas_case *call) {
    return 0;
}

size_t terms_one(G_GNUC_UNUSED const blas_case *call) {
    return 1;
}

size_t terms_two(G_GNUC_UNUSED const blas_case *call) {
    return 2;
}

size_t terms_n(const blas_case *call) {
    return call->setting[SIZE_N];
}

size_t terms_k(const blas_case *call) {
    return call->setting[SIZE_K];
}

size_t terms_two_k(const blas_case *call) {
    return 2 * call->setting[SIZE_K];
}

size_t terms_columns_of_op_a(const blas_case *call) {
    return shape_op_m_by_n(call).columns;
}

size_t terms_side(const blas_case *call) {
    return call->setting[call->setting[SIDE] == LEFT ? SIZE_M : SIZE_N];
}

size_t terms_window(const blas_case *call) {
    return call->setting[KERNEL_H] * call->setting[KERNEL_W];
}

size_t terms_patch(const blas_case *call) {
    return call->setting[CHANNELS] * terms_window(call);
}
