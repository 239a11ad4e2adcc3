/* Put before every source file by the build. */
#pragma once

/* C11 has these, but glibc defines them for GCC only, and MinGW-w64 not at all. */
#if defined(__clang__) || defined(__MINGW32__)
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#endif

/* For a loop that gains from wider vectors than every x86-64 processor has. The loader picks. Clang
   would need the attribute on each declaration too. */
#if defined(CONFORM_HAS_TARGET_CLONES) && !defined(__clang__)
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_VECTORS
#endif
