/* How a user of Linux gets what is missing. The folder of each system has the same names. */
#pragma once

#define GET_LOADER "sudo apt install ocl-icd-libopencl1"
#define GET_CLBLAST "sudo apt install libclblast-dev\nOr name yours with --clblast."
#define GET_OPENBLAS "sudo apt install libopenblas0"
#define GET_JAVA "sudo apt install default-jre-headless\nOr name a JVM with --java-home."
#define GET_DRIVER                                                                                 \
    "Install your GPU's OpenCL driver, and in a container pass the GPU in. For the CPU: sudo apt " \
    "install pocl-opencl-icd"
#define USE_ONE_DRIVER "set OCL_ICD_VENDORS to a folder with only the .icd file that you need."
#define REMOVE_FILE "rm"

/* The name by which JOCL before 2.0.6 opens OpenCL. */
#define OPENCL_OF_OLD_JOCL "libOpenCL.so"

/* Globs for libraries that another may need, each with how to get it. */
// clang-format off
#define PACKAGES \
    {"libOpenCL.so.1", GET_LOADER}, \
    {"libOpenCL.so", "sudo apt install ocl-icd-opencl-dev"}, \
    {"libclblast.so.1", "sudo apt install libclblast1"}, \
    {"libopenblas.so.0", GET_OPENBLAS}, \
    {"libstdc++.so.6", "sudo apt install libstdc++6"}
// clang-format on
