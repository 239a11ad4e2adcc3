/* Put before every source file by the build. */
#pragma once

/* C11 has these, but glibc defines them for GCC only, and MinGW-w64 not at all. */
#if defined(__clang__) || defined(__MINGW32__)
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#endif
