/* What Linux calls things. The folder of each system has a file with the same names. */
#pragma once

#define SYSTEM_NAME "linux" /* as in the names of JOCL's natives */
#define SYSTEM_PROGRAM_SUFFIX ""
#define SYSTEM_LIBRARY_PREFIX "lib"
#define SYSTEM_LIBRARY_SUFFIX ".so"
#define SYSTEM_LIBRARY_PATH "LD_LIBRARY_PATH"

/* The names by which programs ask for these libraries. */
#define SYSTEM_CLBLAST_FILE SYSTEM_LIBRARY_PREFIX "clblast" SYSTEM_LIBRARY_SUFFIX
#define SYSTEM_CLBLAST_TO_LINK SYSTEM_CLBLAST_FILE
#define SYSTEM_CLBLAST "libclblast.so.1"
#define SYSTEM_OPENCL "libOpenCL.so.1"
#define SYSTEM_OPENBLAS "libopenblas.so.0"

#define SYSTEM_JVM "lib/server/libjvm.so" /* in a JVM's home */

/* Whether builds disagree on how to pass a cl_float2; see suite/bindings/direct/convention.h. */
#ifdef __x86_64__
#define SYSTEM_FLOAT2_VARIES 1
#else
#define SYSTEM_FLOAT2_VARIES 0
#endif
