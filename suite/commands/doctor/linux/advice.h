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
#define GET_OPENCL_HEADERS "sudo apt install opencl-c-headers\nIn conda: opencl-headers."
#define REMOVE_FILE "rm"

/* Formats, for a variable's name and its quoted value; and for a quoted folder. */
#define SET_VARIABLE "export %s=%s"
#define UNSET_VARIABLE "unset %s"
#define SEARCH_FOLDER "export LD_LIBRARY_PATH=%s${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"

#define LOADER_VARIABLES "LD_LIBRARY_PATH LD_PRELOAD"

/* Where CLBlast installs itself unless it is told otherwise, and how the loader learns of that. */
#define INSTALL_FOLDERS "/usr/local/lib", "/usr/local/lib64"
#define SEARCH_FOR_GOOD                                                                            \
    "\nOr, for every program: list that folder in a file of /etc/ld.so.conf.d, and run sudo "      \
    "ldconfig."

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
