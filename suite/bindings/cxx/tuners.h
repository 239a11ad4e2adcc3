/* The Tune functions of clblast.h: ROW(NAME, subject, SIZES, kernels, m, n, k, fraction).

   SIZES are those that the function takes. `kernels` are the tunable ones whose parameters it
   finds. The sizes are whole tiles for every set that it tries, and the fraction leaves about two
   of those sets. */
#pragma once

// clang-format off
#define CXX_TUNERS(ROW) \
    ROW(TuneXaxpy, "tunexaxpy", N, "Xaxpy", 0, 131072, 0, 0.03) \
    ROW(TuneXdot, "tunexdot", N, "Xdot", 0, 4096, 0, 0.34) \
    ROW(TuneXgemv, "tunexgemv", MN, "Xgemv XgemvFast XgemvFastRot", 1024, 1024, 0, 0.09) \
    ROW(TuneXger, "tunexger", MN, "Xger", 2048, 1024, 0, 0.012) \
    ROW(TuneXgemm, "tunexgemm", MNK, "Xgemm", 128, 128, 128, 0.0001) \
    ROW(TuneXgemmDirect, "tunexgemmdirect", MNK, "XgemmDirect", 64, 64, 64, 0.0002) \
    ROW(TuneCopy, "tunecopy", MN, "Copy", 256, 256, 0, 0.015) \
    ROW(TunePad, "tunepad", MN, "Pad", 128, 128, 0, 0.025) \
    ROW(TuneTranspose, "tunetranspose", MN, "Transpose", 1024, 1024, 0, 0.03) \
    ROW(TunePadtranspose, "tunepadtranspose", MN, "Padtranspose", 1024, 1024, 0, 0.07) \
    ROW(TuneInvert, "tuneinvert", MNK, "Invert", 64, 128, 16, 0.5)
// clang-format on

#define CXX_TUNER_SUBJECT(name, subject, ...) " " subject
