#include "kernel_names.h"

#include "names.h"

// clang-format off
const char *const kernel_names[] = {
    "CopyMatrix", "CopyMatrixBatched", "CopyMatrixFast", "CopyMatrixStridedBatched",
    "CopyPadMatrix", "CopyPadMatrixBatched", "CopyPadMatrixStridedBatched", "FillMatrix",
    "FillVector", "HermLowerToSquared", "HermUpperToSquared", "InvertDiagonalBlock", "PadMatrix",
    "PadTransposeMatrix", "SymmLowerToSquared", "SymmUpperToSquared", "TransposeMatrix",
    "TransposeMatrixBatched", "TransposeMatrixFast", "TransposeMatrixStridedBatched",
    "TransposePadMatrix", "TransposePadMatrixBatched", "TransposePadMatrixStridedBatched",
    "TriaLowerToSquared", "TriaUpperToSquared", "TripleMatMul16Part1Lower",
    "TripleMatMul16Part1Upper", "TripleMatMul16Part2Lower", "TripleMatMul16Part2Upper",
    "TripleMatMul32Part1Lower", "TripleMatMul32Part1Upper", "TripleMatMul32Part2Lower",
    "TripleMatMul32Part2Upper", "TripleMatMul64Part1Lower", "TripleMatMul64Part1Upper",
    "TripleMatMul64Part2Lower", "TripleMatMul64Part2Upper", "TrmmLowerToSquared",
    "TrmmUpperToSquared", "UnPadMatrix", "UnPadTransposeMatrix", "Xamax", "XamaxEpilogue", "Xasum",
    "XasumEpilogue", "Xaxpy", "XaxpyBatched", "XaxpyFast", "XaxpyFaster", "XaxpyFastest",
    "Xcol2imKernelFlip", "Xcol2imKernelNormal", "Xconvgemm", "XconvgemmFlip", "XconvgemmNormal",
    "Xcopy", "XcopyFast", "Xdot", "XdotEpilogue", "Xgemm", "XgemmBatched", "XgemmDirectBatchedNN",
    "XgemmDirectBatchedNT", "XgemmDirectBatchedTN", "XgemmDirectBatchedTT", "XgemmDirectNN",
    "XgemmDirectNT", "XgemmDirectStridedBatchedNN", "XgemmDirectStridedBatchedNT",
    "XgemmDirectStridedBatchedTN", "XgemmDirectStridedBatchedTT", "XgemmDirectTN", "XgemmDirectTT",
    "XgemmLower", "XgemmStridedBatched", "XgemmUpper", "Xgemv", "XgemvFast", "XgemvFastRot", "Xger",
    "Xhad", "XhadFaster", "XhadFastest", "Xher", "Xher2", "Xim2colKernelFlip",
    "Xim2colKernelNormal", "Xnrm2", "Xnrm2Epilogue", "Xscal", "XscalFast", "Xswap", "XswapFast",
    "im2col", "trsv_backward", "trsv_forward", NULL};
// clang-format on

bool kernel_can_be_launched(const char *name) {
    /* These join inverted blocks of 16 into larger ones, and TRSM always asks for blocks of 16. */
    return !names_glob("TripleMatMul*", name);
}
