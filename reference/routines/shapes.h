/* The vocabulary of the rows: shapes of operands, and numbers of terms. A vector is one column. */
#pragma once

#include "routine.h"

shape shape_one(const blas_case *call);
shape shape_five(const blas_case *call);
shape shape_m(const blas_case *call);
shape shape_n(const blas_case *call);
shape shape_rows_of_op_a(const blas_case *call);
shape shape_columns_of_op_a(const blas_case *call);
shape shape_m_by_n(const blas_case *call);
shape shape_n_by_n(const blas_case *call);
shape shape_op_m_by_n(const blas_case *call);
shape shape_op_m_by_k(const blas_case *call);
shape shape_op_k_by_n(const blas_case *call);
shape shape_op_n_by_k(const blas_case *call);
shape shape_square_of_side(const blas_case *call);
shape shape_images(const blas_case *call);
shape shape_patches(const blas_case *call);
shape shape_filters(const blas_case *call);
shape shape_feature_maps(const blas_case *call);

/* The height and width of a convolution's output; 0 where the kernel does not fit the image. */
shape shape_convolved(const blas_case *call);

size_t terms_none(const blas_case *call);
size_t terms_one(const blas_case *call);
size_t terms_two(const blas_case *call);
size_t terms_n(const blas_case *call);
size_t terms_k(const blas_case *call);
size_t terms_two_k(const blas_case *call);
size_t terms_columns_of_op_a(const blas_case *call);
size_t terms_side(const blas_case *call);
size_t terms_window(const blas_case *call);
size_t terms_patch(const blas_case *call);
