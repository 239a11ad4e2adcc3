/* What Windows calls things; see ../linux/system.h. */
#pragma once

#define SYSTEM_NAME "windows"
#define SYSTEM_PROGRAM_SUFFIX ".exe"
#define SYSTEM_LIBRARY_PREFIX ""
#define SYSTEM_LIBRARY_SUFFIX ".dll"
#define SYSTEM_LIBRARY_PATH "PATH"

#define SYSTEM_CLBLAST_FILE SYSTEM_LIBRARY_PREFIX "clblast" SYSTEM_LIBRARY_SUFFIX
#define SYSTEM_CLBLAST_TO_LINK "libclblast.dll.a"
#define SYSTEM_CLBLAST "clblast.dll"
#define SYSTEM_OPENCL "OpenCL.dll"
#define SYSTEM_OPENBLAS "openblas.dll"

#define SYSTEM_JVM "bin/server/jvm.dll"

#define SYSTEM_FLOAT2_VARIES 0
