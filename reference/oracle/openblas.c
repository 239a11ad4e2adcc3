#include "openblas.h"

#include <cblas.h>

#define SIZE(kind) ((int)op->setting[kind])
#define M SIZE(SIZE_M)
#define N SIZE(SIZE_N)
#define K SIZE(SIZE_K)
#define ORDER (op->setting[LAYOUT] == ROW_MAJOR ? CblasRowMajor : CblasColMajor)
#define ON_SIDE (op->setting[SIDE] == LEFT ? CblasLeft : CblasRight)
#define UPLO (op->setting[TRIANGLE] == UPPER ? CblasUpper : CblasLower)
#define DIAG (op->setting[DIAGONAL] == UNIT ? CblasUnit : CblasNonUnit)
#define TRANS_A transposition(op, A_TRANSPOSE)
#define TRANS_B transposition(op, B_TRANSPOSE)
#define AT(i) op->operand[i]
#define ANY(i) (void *)op->operand[i]
#define STEPPED(i) ANY(i), op->step[i]

/* cblas takes a real scalar by value and a complex one by address. So an adapter names its scalars
   `alpha` and `beta`, or `real_alpha` and `real_beta`, and its argument list is compiled once for
   each precision. */
#define IN_PRECISION(type, on_real, on_complex, ...)                                               \
    G_GNUC_UNUSED const type real_alpha = (type)creal(op->alpha),                                  \
                             real_beta = (type)creal(op->beta);                                    \
    if (op->components == 1) {                                                                     \
        G_GNUC_UNUSED const type alpha = real_alpha, beta = real_beta;                             \
        on_real(__VA_ARGS__);                                                                      \
    } else {                                                                                       \
        G_GNUC_UNUSED const type alpha[] = {real_alpha, (type)cimag(op->alpha)},                   \
                                 beta[] = {real_beta, (type)cimag(op->beta)};                      \
        on_complex(__VA_ARGS__);                                                                   \
    }

#define ADAPTER(name, on_real, on_complex, ...)                                                    \
    static void openblas_##name(const operation *op) {                                             \
        if (op->single) {                                                                          \
            IN_PRECISION(float, cblas_s##on_real, cblas_c##on_complex, __VA_ARGS__)                \
        } else {                                                                                   \
            IN_PRECISION(double, cblas_d##on_real, cblas_z##on_complex, __VA_ARGS__)               \
        }                                                                                          \
    }

/* For a routine that returns one number from the vector x. */
#define REDUCTION(name, s, d, c, z)                                                                \
    static void openblas_##name(const operation *op) {                                             \
        bool real = op->components == 1;                                                           \
        if (op->single)                                                                            \
            *(float *)ANY(0) =                                                                     \
                (float)(real ? cblas_##s(N, STEPPED(1)) : cblas_##c(N, STEPPED(1)));               \
        else                                                                                       \
            *AT(0) = (double)(real ? cblas_##d(N, STEPPED(1)) : cblas_##z(N, STEPPED(1)));         \
    }

static enum CBLAS_TRANSPOSE transposition(const operation *op, parameter_kind which) {
    if (op->setting[which] == NOT_TRANSPOSED)
        return CblasNoTrans;
    return op->setting[which] == CONJUGATED && op->components == 2 ? CblasConjTrans : CblasTrans;
}

ADAPTER(swap, swap, swap, N, STEPPED(0), STEPPED(1))
ADAPTER(scal, scal, scal, N, alpha, STEPPED(0))
ADAPTER(copy, copy, copy, N, STEPPED(0), STEPPED(1))
ADAPTER(axpy, axpy, axpy, N, alpha, STEPPED(0), STEPPED(1))
ADAPTER(gemv, gemv, gemv, ORDER, TRANS_A, M, N, alpha, STEPPED(0), STEPPED(1), beta, STEPPED(2))
ADAPTER(gbmv, gbmv, gbmv, ORDER, TRANS_A, M, N, SIZE(BAND_KL), SIZE(BAND_KU), alpha, STEPPED(0),
        STEPPED(1), beta, STEPPED(2))
ADAPTER(hemv, symv, hemv, ORDER, UPLO, N, alpha, STEPPED(0), STEPPED(1), beta, STEPPED(2))
ADAPTER(hbmv, sbmv, hbmv, ORDER, UPLO, N, SIZE(BAND_K), alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(hpmv, spmv, hpmv, ORDER, UPLO, N, alpha, ANY(0), STEPPED(1), beta, STEPPED(2))
ADAPTER(trmv, trmv, trmv, ORDER, UPLO, TRANS_A, DIAG, N, STEPPED(0), STEPPED(1))
ADAPTER(tbmv, tbmv, tbmv, ORDER, UPLO, TRANS_A, DIAG, N, SIZE(BAND_K), STEPPED(0), STEPPED(1))
ADAPTER(tpmv, tpmv, tpmv, ORDER, UPLO, TRANS_A, DIAG, N, ANY(0), STEPPED(1))
ADAPTER(trsv, trsv, trsv, ORDER, UPLO, TRANS_A, DIAG, N, STEPPED(0), STEPPED(1))
ADAPTER(tbsv, tbsv, tbsv, ORDER, UPLO, TRANS_A, DIAG, N, SIZE(BAND_K), STEPPED(0), STEPPED(1))
ADAPTER(tpsv, tpsv, tpsv, ORDER, UPLO, TRANS_A, DIAG, N, ANY(0), STEPPED(1))
ADAPTER(geru, ger, geru, ORDER, M, N, alpha, STEPPED(0), STEPPED(1), STEPPED(2))
ADAPTER(gerc, ger, gerc, ORDER, M, N, alpha, STEPPED(0), STEPPED(1), STEPPED(2))
ADAPTER(her, syr, her, ORDER, UPLO, N, real_alpha, STEPPED(0), STEPPED(1))
ADAPTER(hpr, spr, hpr, ORDER, UPLO, N, real_alpha, STEPPED(0), ANY(1))
ADAPTER(her2, syr2, her2, ORDER, UPLO, N, alpha, STEPPED(0), STEPPED(1), STEPPED(2))
ADAPTER(hpr2, spr2, hpr2, ORDER, UPLO, N, alpha, STEPPED(0), STEPPED(1), ANY(2))
ADAPTER(gemm, gemm, gemm, ORDER, TRANS_A, TRANS_B, M, N, K, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(symm, symm, symm, ORDER, ON_SIDE, UPLO, M, N, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(hemm, symm, hemm, ORDER, ON_SIDE, UPLO, M, N, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(syrk, syrk, syrk, ORDER, UPLO, TRANS_A, N, K, alpha, STEPPED(0), beta, STEPPED(1))
ADAPTER(herk, syrk, herk, ORDER, UPLO, TRANS_A, N, K, real_alpha, STEPPED(0), real_beta, STEPPED(1))
ADAPTER(syr2k, syr2k, syr2k, ORDER, UPLO, TRANS_A, N, K, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(her2k, syr2k, her2k, ORDER, UPLO, TRANS_A, N, K, alpha, STEPPED(0), STEPPED(1), real_beta,
        STEPPED(2))
ADAPTER(trmm, trmm, trmm, ORDER, ON_SIDE, UPLO, TRANS_A, DIAG, M, N, alpha, STEPPED(0), STEPPED(1))
ADAPTER(trsm, trsm, trsm, ORDER, ON_SIDE, UPLO, TRANS_A, DIAG, M, N, alpha, STEPPED(0), STEPPED(1))
ADAPTER(omatcopy, omatcopy, omatcopy, ORDER, TRANS_A, M, N, alpha, STEPPED(0), STEPPED(1))

static void openblas_rotg(const operation *op) {
    cblas_drotg(AT(0), AT(1), AT(2), AT(3));
}

static void openblas_rotmg(const operation *op) {
    cblas_drotmg(AT(0), AT(1), AT(2), *AT(3), AT(4));
}

static void openblas_rot(const operation *op) {
    double cosine = creal(op->alpha), sine = creal(op->beta);
    if (op->magnitudes)
        cblas_drotm(N, STEPPED(0), STEPPED(1), (double[]){-1, cosine, sine, sine, cosine});
    else
        cblas_drot(N, STEPPED(0), STEPPED(1), cosine, sine);
}

static void openblas_rotm(const operation *op) {
    /* Each entry that the flag implies is at most 1, whatever the flag. */
    const double *h = AT(2);
    const double bound[] = {-1, MAX(h[1], 1), MAX(h[2], 1), MAX(h[3], 1), MAX(h[4], 1)};
    cblas_drotm(N, STEPPED(0), STEPPED(1), op->magnitudes ? bound : h);
}

static void openblas_dotu(const operation *op) {
    if (op->components == 2)
        (op->single ? cblas_cdotu_sub : cblas_zdotu_sub)(N, STEPPED(1), STEPPED(2), ANY(0));
    else if (op->single)
        *(float *)ANY(0) = cblas_sdot(N, STEPPED(1), STEPPED(2));
    else
        *AT(0) = cblas_ddot(N, STEPPED(1), STEPPED(2));
}

static void openblas_dotc(const operation *op) {
    if (op->components == 1)
        openblas_dotu(op);
    else
        (op->single ? cblas_cdotc_sub : cblas_zdotc_sub)(N, STEPPED(1), STEPPED(2), ANY(0));
}

REDUCTION(nrm2, snrm2, dnrm2, scnrm2, dznrm2)
REDUCTION(asum, sasum, dasum, scasum, dzasum)
REDUCTION(amax, isamax, idamax, icamax, izamax)
REDUCTION(amin, isamin, idamin, icamin, izamin)

/* OpenBLAS's dzsum adds real to imaginary parts, so each part is summed by itself. */
static void openblas_sum(const operation *op) {
    for (size_t part = 0; part < op->components; part++)
        AT(0)[part] = cblas_dsum(N, AT(1) + part, op->step[1] * (int)op->components);
}

static void openblas_max(const operation *op) {
    *AT(0) = (double)cblas_idmax(N, AT(1), op->step[1] * (int)op->components);
}

static void openblas_min(const operation *op) {
    *AT(0) = (double)cblas_idmin(N, AT(1), op->step[1] * (int)op->components);
}

void reference_accelerate(reference *row) {
    static const struct {
        const char *family;
        reference_function *compute, *multiply;
    } rows[] = {
        {"rotg", openblas_rotg},
        {"rotmg", openblas_rotmg},
        {"rot", openblas_rot},
        {"rotm", openblas_rotm},
        {"swap", openblas_swap},
        {"scal", openblas_scal},
        {"copy", openblas_copy},
        {"axpy", openblas_axpy},
        {"dot", openblas_dotu},
        {"dotu", openblas_dotu},
        {"dotc", openblas_dotc},
        {"asum", openblas_asum},
        {"sum", openblas_sum},
        {"amax", openblas_amax},
        {"amin", openblas_amin},
        {"max", openblas_max},
        {"min", openblas_min},
        {"gemv", openblas_gemv},
        {"gbmv", openblas_gbmv},
        {"hemv", openblas_hemv},
        {"hbmv", openblas_hbmv},
        {"hpmv", openblas_hpmv},
        {"symv", openblas_hemv},
        {"sbmv", openblas_hbmv},
        {"spmv", openblas_hpmv},
        {"trmv", openblas_trmv},
        {"tbmv", openblas_tbmv},
        {"tpmv", openblas_tpmv},
        {"trsv", openblas_trsv, openblas_trmv},
        {"tbsv", openblas_tbsv, openblas_tbmv},
        {"tpsv", openblas_tpsv, openblas_tpmv},
        {"ger", openblas_geru},
        {"geru", openblas_geru},
        {"gerc", openblas_gerc},
        {"her", openblas_her},
        {"hpr", openblas_hpr},
        {"her2", openblas_her2},
        {"hpr2", openblas_hpr2},
        {"syr", openblas_her},
        {"spr", openblas_hpr},
        {"syr2", openblas_her2},
        {"spr2", openblas_hpr2},
        {"gemm", openblas_gemm},
        {"symm", openblas_symm},
        {"hemm", openblas_hemm},
        {"syrk", openblas_syrk},
        {"herk", openblas_herk},
        {"syr2k", openblas_syr2k},
        {"her2k", openblas_her2k},
        {"trmm", openblas_trmm},
        {"trsm", openblas_trsm, openblas_trmm},
        {"omatcopy", openblas_omatcopy},
        {"axpybatched", openblas_axpy},
        {"gemmbatched", openblas_gemm},
        {"gemmstridedbatched", openblas_gemm},
        {"gemmwithtempbuffer", openblas_gemm},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (!g_str_equal(rows[i].family, row->family))
            continue;
        row->compute = rows[i].compute;
        row->multiply = rows[i].multiply;
    }
}

reference_function *openblas_routine(const reference *self) {
    if (self->extension || self->rotates || self->constrain)
        return NULL;
    return self->rule == RULE_NORM       ? openblas_nrm2
           : self->rule == RULE_ROTATION ? NULL
                                         : self->compute;
}
