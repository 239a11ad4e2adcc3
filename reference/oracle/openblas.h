/* The references that OpenBLAS computes. On real numbers a Hermitian routine is its symmetric twin.
 */
#pragma once

#include "references.h"

reference_function openblas_rotg, openblas_rotmg, openblas_rot, openblas_rotm, openblas_swap,
    openblas_scal, openblas_copy, openblas_axpy, openblas_dotu, openblas_dotc, openblas_nrm2,
    openblas_asum, openblas_sum, openblas_amax, openblas_amin, openblas_max, openblas_min;

reference_function openblas_gemv, openblas_gbmv, openblas_hemv, openblas_hbmv, openblas_hpmv,
    openblas_trmv, openblas_tbmv, openblas_tpmv, openblas_trsv, openblas_tbsv, openblas_tpsv,
    openblas_geru, openblas_gerc, openblas_her, openblas_hpr, openblas_her2, openblas_hpr2;

reference_function openblas_gemm, openblas_symm, openblas_hemm, openblas_syrk, openblas_herk,
    openblas_syr2k, openblas_her2k, openblas_trmm, openblas_trsm, openblas_omatcopy;
