/* One row for each computing routine of clblast_c.h, with its parameters in the header's order;
   and one for each routine of BLAS that it lacks. */
#include "shapes.h"

// clang-format off
#define COPIES "Copy Pad Transpose Padtranspose"
#define TILED COPIES " Xgemm"
#define GEMM TILED " XgemmDirect GemmRoutine"

#define X(role) {VECTOR, "x", role, shape_n}
#define Y(role) {VECTOR, "y", role, shape_n}
#define SLOT(name, role, ...) {ARRAY, name, role, shape_one, .codes = 'S', __VA_ARGS__}
#define POSITION(name) {INDEX, name, OUT, shape_one, .codes = 'S'}
#define SQUARE(storage, name, role, form) {storage, name, role, shape_n_by_n, form}
#define GEMM_PARAMETERS \
    {LAYOUT}, {A_TRANSPOSE}, {B_TRANSPOSE}, {SIZE_M}, {SIZE_N}, {SIZE_K}, {ALPHA}, \
    {MATRIX, "a", IN, shape_op_m_by_k}, {MATRIX, "b", IN, shape_op_k_by_n}, \
    {BETA}, {MATRIX, "c", IN_OUT, shape_m_by_n}
#define WINDOW_PARAMETERS \
    {KERNEL_MODE}, {CHANNELS}, {HEIGHT}, {WIDTH}, {KERNEL_H}, {KERNEL_W}, {PAD_H}, {PAD_W}, \
    {STRIDE_H}, {STRIDE_W}, {DILATION_H}, {DILATION_W}
#define REAL_ROTATION \
    {SIZE_N}, X(IN_OUT), Y(IN_OUT), {ALPHA, "cos", .real = true}, {BETA, "sin", .real = true}
#define EXTENSION .scope = ONLY_IN_CLBLAST
#define BLAS(kin) .scope = ONLY_IN_BLAS, .family = (kin)
#define TRIANGULAR_OPTIONS {TRIANGLE}, {A_TRANSPOSE}, {DIAGONAL}

const routine routines[] = {
    /* Level 1 */
    {"?rotg", "SD", terms_two, "", {
        SLOT("sa", IN_OUT,), SLOT("sb", IN_OUT,), SLOT("sc", OUT,), SLOT("ss", OUT,)},
     .unimplemented = true},
    {"?rotmg", "SD", terms_two, "", {
        SLOT("sd1", IN_OUT,), SLOT("sd2", IN_OUT,), SLOT("sx1", IN_OUT,), SLOT("sy1", IN,),
        {ARRAY, "sparam", IN_OUT, shape_five, .codes = 'S'}},
     .unimplemented = true},
    {"?rot", "SD", terms_two, "", {
        {SIZE_N}, X(IN_OUT), Y(IN_OUT), {ALPHA, "cos"}, {BETA, "sin"}},
     .unimplemented = true},
    {"?rotm", "SD", terms_two, "", {
        {SIZE_N}, X(IN_OUT), Y(IN_OUT), {ARRAY, "sparam", IN, shape_five, .codes = 'S'}},
     .unimplemented = true},
    {"?swap", "SDCZH", terms_none, "Xaxpy", {{SIZE_N}, X(IN_OUT), Y(IN_OUT)}},
    {"?scal", "SDCZH", terms_one, "Xaxpy", {{SIZE_N}, {ALPHA}, X(IN_OUT)}},
    {"?copy", "SDCZH", terms_none, "Xaxpy", {{SIZE_N}, X(IN), Y(OUT)}},
    {"?axpy", "SDCZH", terms_one, "Xaxpy", {{SIZE_N}, {ALPHA}, X(IN), Y(IN_OUT)}},
    {"?dot", "SDH", terms_n, "Xdot", {{SIZE_N}, SLOT("dot", OUT,), X(IN), Y(IN)}},
    {"?dotu", "CZ", terms_n, "Xdot", {{SIZE_N}, SLOT("dot", OUT,), X(IN), Y(IN)}},
    {"?dotc", "CZ", terms_n, "Xdot", {{SIZE_N}, SLOT("dot", OUT,), X(IN), Y(IN)}},
    {"#nrm2", "SDCZH", terms_n, "Xdot", {{SIZE_N}, SLOT("nrm2", OUT, .real = true), X(IN)}},
    {"#asum", "SDCZH", terms_n, "Xdot", {{SIZE_N}, SLOT("asum", OUT, .real = true), X(IN)}},
    {"#sum", "SDCZH", terms_n, "Xdot", {{SIZE_N}, SLOT("sum", OUT,), X(IN)}, EXTENSION},
    {"i?amax", "SDCZH", terms_one, "Xdot", {{SIZE_N}, POSITION("imax"), X(IN)}},
    {"i?amin", "SDCZH", terms_one, "Xdot", {{SIZE_N}, POSITION("imin"), X(IN)}, EXTENSION},
    {"i?max", "SDCZH", terms_one, "Xdot", {{SIZE_N}, POSITION("imax"), X(IN)}, EXTENSION},
    {"i?min", "SDCZH", terms_one, "Xdot", {{SIZE_N}, POSITION("imin"), X(IN)}, EXTENSION},

    /* Level 2 */
    {"?gemv", "SDCZH", terms_columns_of_op_a, "Xgemv XgemvFast XgemvFastRot", {
        {LAYOUT}, {A_TRANSPOSE}, {SIZE_M}, {SIZE_N}, {ALPHA},
        {MATRIX, "a", IN, shape_m_by_n}, {VECTOR, "x", IN, shape_columns_of_op_a},
        {BETA}, {VECTOR, "y", IN_OUT, shape_rows_of_op_a}}},
    {"?gbmv", "SDCZH", terms_columns_of_op_a, "Xgemv", {
        {LAYOUT}, {A_TRANSPOSE}, {SIZE_M}, {SIZE_N}, {BAND_KL}, {BAND_KU}, {ALPHA},
        {BANDED, "a", IN, shape_m_by_n}, {VECTOR, "x", IN, shape_columns_of_op_a},
        {BETA}, {VECTOR, "y", IN_OUT, shape_rows_of_op_a}}},
    {"?hemv", "CZ", terms_n, "Xgemv", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        SQUARE(MATRIX, "a", IN, HERMITIAN), X(IN), {BETA}, Y(IN_OUT)}},
    {"?hbmv", "CZ", terms_n, "Xgemv", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {BAND_K}, {ALPHA},
        SQUARE(BANDED, "a", IN, HERMITIAN), X(IN), {BETA}, Y(IN_OUT)}},
    {"?hpmv", "CZ", terms_n, "Xgemv", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        SQUARE(PACKED, "ap", IN, HERMITIAN), X(IN), {BETA}, Y(IN_OUT)}},
    {"?symv", "SDH", terms_n, "Xgemv", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        SQUARE(MATRIX, "a", IN, SYMMETRIC), X(IN), {BETA}, Y(IN_OUT)}},
    {"?sbmv", "SDH", terms_n, "Xgemv", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {BAND_K}, {ALPHA},
        SQUARE(BANDED, "a", IN, SYMMETRIC), X(IN), {BETA}, Y(IN_OUT)}},
    {"?spmv", "SDH", terms_n, "Xgemv", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        SQUARE(PACKED, "ap", IN, SYMMETRIC), X(IN), {BETA}, Y(IN_OUT)}},
    {"?trmv", "SDCZH", terms_n, "Xgemv", {
        {LAYOUT}, TRIANGULAR_OPTIONS, {SIZE_N}, SQUARE(MATRIX, "a", IN, TRIANGULAR), X(IN_OUT)}},
    {"?tbmv", "SDCZH", terms_n, "Xgemv", {
        {LAYOUT}, TRIANGULAR_OPTIONS, {SIZE_N}, {BAND_K},
        SQUARE(BANDED, "a", IN, TRIANGULAR), X(IN_OUT)}},
    {"?tpmv", "SDCZH", terms_n, "Xgemv", {
        {LAYOUT}, TRIANGULAR_OPTIONS, {SIZE_N}, SQUARE(PACKED, "ap", IN, TRIANGULAR), X(IN_OUT)}},
    {"?trsv", "SDCZ", terms_n, "Xgemv TrsvRoutine", {
        {LAYOUT}, TRIANGULAR_OPTIONS, {SIZE_N}, SQUARE(MATRIX, "a", IN, TRIANGULAR), X(IN_OUT)},
     .compiled_as = "gemv"},
    {"?tbsv", "SDCZ", terms_n, "", {
        {LAYOUT}, TRIANGULAR_OPTIONS, {SIZE_N}, {BAND_K},
        SQUARE(BANDED, "a", IN, TRIANGULAR), X(IN_OUT)},
     .unimplemented = true},
    {"?tpsv", "SDCZ", terms_n, "", {
        {LAYOUT}, TRIANGULAR_OPTIONS, {SIZE_N}, SQUARE(PACKED, "ap", IN, TRIANGULAR), X(IN_OUT)},
     .unimplemented = true},
    {"?ger", "SDH", terms_one, "Xger", {
        {LAYOUT}, {SIZE_M}, {SIZE_N}, {ALPHA},
        {VECTOR, "x", IN, shape_m}, Y(IN), {MATRIX, "a", IN_OUT, shape_m_by_n}}},
    {"?geru", "CZ", terms_one, "Xger", {
        {LAYOUT}, {SIZE_M}, {SIZE_N}, {ALPHA},
        {VECTOR, "x", IN, shape_m}, Y(IN), {MATRIX, "a", IN_OUT, shape_m_by_n}}},
    {"?gerc", "CZ", terms_one, "Xger", {
        {LAYOUT}, {SIZE_M}, {SIZE_N}, {ALPHA},
        {VECTOR, "x", IN, shape_m}, Y(IN), {MATRIX, "a", IN_OUT, shape_m_by_n}}},
    {"?her", "CZ", terms_one, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA, .real = true},
        X(IN), SQUARE(MATRIX, "a", IN_OUT, HERMITIAN)}},
    {"?hpr", "CZ", terms_one, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA, .real = true},
        X(IN), SQUARE(PACKED, "ap", IN_OUT, HERMITIAN)}},
    {"?her2", "CZ", terms_two, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        X(IN), Y(IN), SQUARE(MATRIX, "a", IN_OUT, HERMITIAN)}},
    {"?hpr2", "CZ", terms_two, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        X(IN), Y(IN), SQUARE(PACKED, "ap", IN_OUT, HERMITIAN)}},
    {"?syr", "SDH", terms_one, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA}, X(IN), SQUARE(MATRIX, "a", IN_OUT, SYMMETRIC)}},
    {"?spr", "SDH", terms_one, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA}, X(IN), SQUARE(PACKED, "ap", IN_OUT, SYMMETRIC)}},
    {"?syr2", "SDH", terms_two, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        X(IN), Y(IN), SQUARE(MATRIX, "a", IN_OUT, SYMMETRIC)}},
    {"?spr2", "SDH", terms_two, "Xger", {
        {LAYOUT}, {TRIANGLE}, {SIZE_N}, {ALPHA},
        X(IN), Y(IN), SQUARE(PACKED, "ap", IN_OUT, SYMMETRIC)}},

    /* Level 3 */
    {"?gemm", "SDCZH", terms_k, GEMM, {GEMM_PARAMETERS}},
    {"?symm", "SDCZH", terms_side, GEMM, {
        {LAYOUT}, {SIDE}, {TRIANGLE}, {SIZE_M}, {SIZE_N}, {ALPHA},
        {MATRIX, "a", IN, shape_square_of_side, SYMMETRIC}, {MATRIX, "b", IN, shape_m_by_n},
        {BETA}, {MATRIX, "c", IN_OUT, shape_m_by_n}}},
    {"?hemm", "CZ", terms_side, GEMM, {
        {LAYOUT}, {SIDE}, {TRIANGLE}, {SIZE_M}, {SIZE_N}, {ALPHA},
        {MATRIX, "a", IN, shape_square_of_side, HERMITIAN}, {MATRIX, "b", IN, shape_m_by_n},
        {BETA}, {MATRIX, "c", IN_OUT, shape_m_by_n}}},
    {"?syrk", "SDCZH", terms_k, TILED, {
        {LAYOUT}, {TRIANGLE}, {A_TRANSPOSE, .allowed = "NT"}, {SIZE_N}, {SIZE_K}, {ALPHA},
        {MATRIX, "a", IN, shape_op_n_by_k}, {BETA}, SQUARE(MATRIX, "c", IN_OUT, SYMMETRIC)}},
    {"?herk", "CZ", terms_k, TILED, {
        {LAYOUT}, {TRIANGLE}, {A_TRANSPOSE, .allowed = "NC"}, {SIZE_N}, {SIZE_K},
        {ALPHA, .real = true}, {MATRIX, "a", IN, shape_op_n_by_k},
        {BETA, .real = true}, SQUARE(MATRIX, "c", IN_OUT, HERMITIAN)}},
    {"?syr2k", "SDCZH", terms_two_k, TILED, {
        {LAYOUT}, {TRIANGLE}, {A_TRANSPOSE, "ab_transpose", .allowed = "NT"}, {SIZE_N}, {SIZE_K},
        {ALPHA}, {MATRIX, "a", IN, shape_op_n_by_k}, {MATRIX, "b", IN, shape_op_n_by_k},
        {BETA}, SQUARE(MATRIX, "c", IN_OUT, SYMMETRIC)},
     .compiled_as = "syrk"},
    {"?her2k", "CZ", terms_two_k, TILED, {
        {LAYOUT}, {TRIANGLE}, {A_TRANSPOSE, "ab_transpose", .allowed = "NC"}, {SIZE_N}, {SIZE_K},
        {ALPHA}, {MATRIX, "a", IN, shape_op_n_by_k}, {MATRIX, "b", IN, shape_op_n_by_k},
        {BETA, .real = true}, SQUARE(MATRIX, "c", IN_OUT, HERMITIAN)},
     .compiled_as = "herk"},
    {"?trmm", "SDCZH", terms_side, GEMM, {
        {LAYOUT}, {SIDE}, TRIANGULAR_OPTIONS, {SIZE_M}, {SIZE_N}, {ALPHA},
        {MATRIX, "a", IN, shape_square_of_side, TRIANGULAR}, {MATRIX, "b", IN_OUT, shape_m_by_n}}},
    {"?trsm", "SDCZ", terms_side, GEMM " Invert", {
        {LAYOUT}, {SIDE}, TRIANGULAR_OPTIONS, {SIZE_M}, {SIZE_N}, {ALPHA},
        {MATRIX, "a", IN, shape_square_of_side, TRIANGULAR}, {MATRIX, "b", IN_OUT, shape_m_by_n}},
     .compiled_as = "gemm"},

    /* CLBlast's extensions */
    {"?had", "SDCZH", terms_one, "Xaxpy", {
        {SIZE_N}, {ALPHA}, X(IN), Y(IN), {BETA}, {VECTOR, "z", IN_OUT, shape_n}},
     .reads_despite_zero_alpha = true, EXTENSION},
    {"?omatcopy", "SDCZH", terms_one, COPIES, {
        {LAYOUT}, {A_TRANSPOSE}, {SIZE_M}, {SIZE_N}, {ALPHA},
        {MATRIX, "a", IN, shape_m_by_n}, {MATRIX, "b", OUT, shape_op_m_by_n}},
     .reads_despite_zero_alpha = true, EXTENSION},
    {"?im2col", "SDCZH", terms_none, "Copy", {
        WINDOW_PARAMETERS, {ARRAY, "im", IN, shape_images, .codes = '?'},
        {ARRAY, "col", OUT, shape_patches, .codes = '?'}}, EXTENSION},
    {"?col2im", "SDCZH", terms_window, "Copy", {
        WINDOW_PARAMETERS, {ARRAY, "col", IN, shape_patches, .codes = '?'},
        {ARRAY, "im", IN_OUT, shape_images, .codes = '?'}}, EXTENSION},
    {"?convgemm", "SDH", terms_patch, "Xconvgemm", {
        WINDOW_PARAMETERS, {NUM_KERNELS}, {BATCH_COUNT},
        {ARRAY, "im", IN, shape_images, .codes = '?'},
        {ARRAY, "kernel", IN, shape_filters, .codes = 'B'},
        {ARRAY, "result", OUT, shape_feature_maps, .codes = 'C'}}, EXTENSION},
    {"?axpyBatched", "SDCZH", terms_one, "Xaxpy", {
        {SIZE_N}, {ALPHA}, X(IN), Y(IN_OUT), {BATCH_COUNT}},
     .batching = BATCH_LISTED, EXTENSION},
    {"?gemmBatched", "SDCZH", terms_k, GEMM, {GEMM_PARAMETERS, {BATCH_COUNT}},
     .batching = BATCH_LISTED, EXTENSION},
    {"?gemmStridedBatched", "SDCZH", terms_k, GEMM, {GEMM_PARAMETERS, {BATCH_COUNT}},
     .batching = BATCH_STRIDED, EXTENSION},
    {"?gemmWithTempBuffer", "SDCZH", terms_k, GEMM, {GEMM_PARAMETERS},
     .size_query = "?GemmTempBufferSize", .compiled_as = "gemm", EXTENSION},

    /* The rest of BLAS. These rows come last, so that CLBlast's functions are the table's first. */
    {"?sscal", "C", terms_one, "", {{SIZE_N}, {ALPHA, .real = true}, X(IN_OUT)}, BLAS("scal")},
    {"?dscal", "Z", terms_one, "", {{SIZE_N}, {ALPHA, .real = true}, X(IN_OUT)}, BLAS("scal")},
    {"?srot", "C", terms_two, "", {REAL_ROTATION}, BLAS("rot")},
    {"?drot", "Z", terms_two, "", {REAL_ROTATION}, BLAS("rot")},
    {"?rotg", "CZ", terms_two, "", {
        SLOT("sa", IN_OUT,), SLOT("sb", IN,), SLOT("sc", OUT, .real = true), SLOT("ss", OUT,)},
     BLAS("rotg")},
    {"?dsdot", "S", terms_n, "", {{SIZE_N}, SLOT("dot", OUT,), {BETA, "sb"}, X(IN), Y(IN)},
     BLAS("dsdot"), .sums_in_double = true},
    {"d?dot", "S", terms_n, "", {{SIZE_N}, SLOT("dot", OUT,), X(IN), Y(IN)},
     BLAS("dsdot"), .sums_in_double = true, .returns_double = true},
};
// clang-format on

const size_t routine_count = sizeof routines / sizeof *routines;
