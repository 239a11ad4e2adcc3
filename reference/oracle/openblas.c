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
#define STEPPED(i) op->operand[i], op->step[i]

/* cblas takes a real scalar by value and a complex one by address, so an adapter names its scalars
   `alpha` and `beta`, and its argument list is compiled once with each meaning. */
#define ADAPTER(name, on_real, on_complex, ...)                                                    \
    void openblas_##name(const operation *op) {                                                    \
        if (op->components == 1) {                                                                 \
            G_GNUC_UNUSED const double alpha = creal(op->alpha), beta = creal(op->beta);           \
            cblas_##on_real(__VA_ARGS__);                                                          \
        } else {                                                                                   \
            G_GNUC_UNUSED const double *alpha = (const double *)&op->alpha,                        \
                                       *beta = (const double *)&op->beta;                          \
            cblas_##on_complex(__VA_ARGS__);                                                       \
        }                                                                                          \
    }

static enum CBLAS_TRANSPOSE transposition(const operation *op, parameter_kind which) {
    if (op->setting[which] == NOT_TRANSPOSED)
        return CblasNoTrans;
    return op->setting[which] == CONJUGATED && op->components == 2 ? CblasConjTrans : CblasTrans;
}

ADAPTER(swap, dswap, zswap, N, STEPPED(0), STEPPED(1))
ADAPTER(scal, dscal, zscal, N, alpha, STEPPED(0))
ADAPTER(copy, dcopy, zcopy, N, STEPPED(0), STEPPED(1))
ADAPTER(axpy, daxpy, zaxpy, N, alpha, STEPPED(0), STEPPED(1))
ADAPTER(gemv, dgemv, zgemv, ORDER, TRANS_A, M, N, alpha, STEPPED(0), STEPPED(1), beta, STEPPED(2))
ADAPTER(gbmv, dgbmv, zgbmv, ORDER, TRANS_A, M, N, SIZE(BAND_KL), SIZE(BAND_KU), alpha, STEPPED(0),
        STEPPED(1), beta, STEPPED(2))
ADAPTER(hemv, dsymv, zhemv, ORDER, UPLO, N, alpha, STEPPED(0), STEPPED(1), beta, STEPPED(2))
ADAPTER(hbmv, dsbmv, zhbmv, ORDER, UPLO, N, SIZE(BAND_K), alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(hpmv, dspmv, zhpmv, ORDER, UPLO, N, alpha, AT(0), STEPPED(1), beta, STEPPED(2))
ADAPTER(trmv, dtrmv, ztrmv, ORDER, UPLO, TRANS_A, DIAG, N, STEPPED(0), STEPPED(1))
ADAPTER(tbmv, dtbmv, ztbmv, ORDER, UPLO, TRANS_A, DIAG, N, SIZE(BAND_K), STEPPED(0), STEPPED(1))
ADAPTER(tpmv, dtpmv, ztpmv, ORDER, UPLO, TRANS_A, DIAG, N, AT(0), STEPPED(1))
ADAPTER(trsv, dtrsv, ztrsv, ORDER, UPLO, TRANS_A, DIAG, N, STEPPED(0), STEPPED(1))
ADAPTER(tbsv, dtbsv, ztbsv, ORDER, UPLO, TRANS_A, DIAG, N, SIZE(BAND_K), STEPPED(0), STEPPED(1))
ADAPTER(tpsv, dtpsv, ztpsv, ORDER, UPLO, TRANS_A, DIAG, N, AT(0), STEPPED(1))
ADAPTER(geru, dger, zgeru, ORDER, M, N, alpha, STEPPED(0), STEPPED(1), STEPPED(2))
ADAPTER(gerc, dger, zgerc, ORDER, M, N, alpha, STEPPED(0), STEPPED(1), STEPPED(2))
ADAPTER(her, dsyr, zher, ORDER, UPLO, N, creal(op->alpha), STEPPED(0), STEPPED(1))
ADAPTER(hpr, dspr, zhpr, ORDER, UPLO, N, creal(op->alpha), STEPPED(0), AT(1))
ADAPTER(her2, dsyr2, zher2, ORDER, UPLO, N, alpha, STEPPED(0), STEPPED(1), STEPPED(2))
ADAPTER(hpr2, dspr2, zhpr2, ORDER, UPLO, N, alpha, STEPPED(0), STEPPED(1), AT(2))
ADAPTER(gemm, dgemm, zgemm, ORDER, TRANS_A, TRANS_B, M, N, K, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(symm, dsymm, zsymm, ORDER, ON_SIDE, UPLO, M, N, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(hemm, dsymm, zhemm, ORDER, ON_SIDE, UPLO, M, N, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(syrk, dsyrk, zsyrk, ORDER, UPLO, TRANS_A, N, K, alpha, STEPPED(0), beta, STEPPED(1))
ADAPTER(herk, dsyrk, zherk, ORDER, UPLO, TRANS_A, N, K, creal(op->alpha), STEPPED(0),
        creal(op->beta), STEPPED(1))
ADAPTER(syr2k, dsyr2k, zsyr2k, ORDER, UPLO, TRANS_A, N, K, alpha, STEPPED(0), STEPPED(1), beta,
        STEPPED(2))
ADAPTER(her2k, dsyr2k, zher2k, ORDER, UPLO, TRANS_A, N, K, alpha, STEPPED(0), STEPPED(1),
        creal(op->beta), STEPPED(2))
ADAPTER(trmm, dtrmm, ztrmm, ORDER, ON_SIDE, UPLO, TRANS_A, DIAG, M, N, alpha, STEPPED(0),
        STEPPED(1))
ADAPTER(trsm, dtrsm, ztrsm, ORDER, ON_SIDE, UPLO, TRANS_A, DIAG, M, N, alpha, STEPPED(0),
        STEPPED(1))
ADAPTER(omatcopy, domatcopy, zomatcopy, ORDER, TRANS_A, M, N, alpha, STEPPED(0), STEPPED(1))

void openblas_rotg(const operation *op) {
    cblas_drotg(AT(0), AT(1), AT(2), AT(3));
}

void openblas_rotmg(const operation *op) {
    cblas_drotmg(AT(0), AT(1), AT(2), *AT(3), AT(4));
}

void openblas_rot(const operation *op) {
    double cosine = creal(op->alpha), sine = creal(op->beta);
    if (op->magnitudes)
        cblas_drotm(N, STEPPED(0), STEPPED(1), (double[]){-1, cosine, sine, sine, cosine});
    else
        cblas_drot(N, STEPPED(0), STEPPED(1), cosine, sine);
}

void openblas_rotm(const operation *op) {
    /* Each entry that the flag implies is at most 1, whatever the flag. */
    const double *h = AT(2);
    const double bound[] = {-1, MAX(h[1], 1), MAX(h[2], 1), MAX(h[3], 1), MAX(h[4], 1)};
    cblas_drotm(N, STEPPED(0), STEPPED(1), op->magnitudes ? bound : h);
}

void openblas_dotu(const operation *op) {
    if (op->components == 1)
        *AT(0) = cblas_ddot(N, STEPPED(1), STEPPED(2));
    else
        cblas_zdotu_sub(N, STEPPED(1), STEPPED(2), AT(0));
}

void openblas_dotc(const operation *op) {
    if (op->components == 1)
        openblas_dotu(op);
    else
        cblas_zdotc_sub(N, STEPPED(1), STEPPED(2), AT(0));
}

void openblas_nrm2(const operation *op) {
    *AT(0) = op->components == 1 ? cblas_dnrm2(N, STEPPED(1)) : cblas_dznrm2(N, STEPPED(1));
}

void openblas_asum(const operation *op) {
    *AT(0) = op->components == 1 ? cblas_dasum(N, STEPPED(1)) : cblas_dzasum(N, STEPPED(1));
}

/* OpenBLAS's dzsum adds real to imaginary parts, so each part is summed by itself. */
void openblas_sum(const operation *op) {
    for (size_t part = 0; part < op->components; part++)
        AT(0)[part] = cblas_dsum(N, AT(1) + part, op->step[1] * (int)op->components);
}

void openblas_amax(const operation *op) {
    *AT(0) =
        (double)(op->components == 1 ? cblas_idamax(N, STEPPED(1)) : cblas_izamax(N, STEPPED(1)));
}

void openblas_amin(const operation *op) {
    *AT(0) =
        (double)(op->components == 1 ? cblas_idamin(N, STEPPED(1)) : cblas_izamin(N, STEPPED(1)));
}

void openblas_max(const operation *op) {
    *AT(0) = (double)cblas_idmax(N, AT(1), op->step[1] * (int)op->components);
}

void openblas_min(const operation *op) {
    *AT(0) = (double)cblas_idmin(N, AT(1), op->step[1] * (int)op->components);
}
