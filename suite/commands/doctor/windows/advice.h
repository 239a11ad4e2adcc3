/* How a user of Windows gets what is missing; see ../linux/advice.h. */
#pragma once

#define GET_LOADER "Install your GPU's driver from its maker, which brings OpenCL.dll."
#define GET_CLBLAST                                                                                \
    "Name your clblast.dll with --clblast, or test the one in JOCLBlast's jar with --clblast "     \
    "bundled."
#define GET_OPENBLAS "Unpack the whole zip of clblast-conform again."
#define GET_JAVA                                                                                   \
    "Install a 64-bit JDK, and set JAVA_HOME to its folder or name that with --java-home."
#define GET_DRIVER                                                                                 \
    "Install your GPU's driver from its maker. The one that Windows Update brings may lack "       \
    "OpenCL."
#define USE_ONE_DRIVER                                                                             \
    "set the values of the others to 1 under HKLM\\SOFTWARE\\Khronos\\OpenCL\\Vendors."
#define GET_OPENCL_HEADERS "Install an OpenCL SDK, or in MSYS2 the package opencl-headers."
#define REMOVE_FILE "del"

#define SET_VARIABLE "Set %s to %s"
#define UNSET_VARIABLE "Remove the variable %s."
#define SEARCH_FOLDER "Put %s first in PATH."

/* Without PATH nothing would start. */
#define LOADER_VARIABLES ""

#define INSTALL_FOLDERS                                                                            \
    "C:\\Program Files (x86)\\clblast\\bin", "C:\\Program Files (x86)\\clblast\\lib",              \
        "C:\\Program Files\\clblast\\bin", "C:\\Program Files\\clblast\\lib"
#define SEARCH_FOR_GOOD "\nOr copy the DLL into your program's folder."

#define OPENCL_OF_OLD_JOCL "OpenCL.dll"

#define GET_RUNTIME                                                                                \
    "Install Microsoft's Visual C++ Redistributable for x64, of the release that the DLL was "     \
    "built with."
#define GET_RELEASE_BUILD                                                                          \
    "Use a Release build: only Visual Studio has the Visual C++ runtime for debugging."

// clang-format off
#define PACKAGES \
    {"OpenCL.dll", GET_LOADER}, \
    {"vcruntime*d.dll", GET_RELEASE_BUILD}, {"msvc[pr]*d.dll", GET_RELEASE_BUILD}, {"ucrtbased.dll", GET_RELEASE_BUILD}, \
    {"vcruntime*.dll", GET_RUNTIME}, {"msvc[pr]*.dll", GET_RUNTIME}, {"vcomp*.dll", GET_RUNTIME}, \
    {"lib*-[16].dll", "Copy that DLL from the bin folder of the MinGW that built it."}
// clang-format on
