#include "emitted.h"

#define STRICT "-pedantic", "-Wall", "-Wextra", "-Werror"
#define INCLUDES "-I", CLBLAST_INCLUDE, "-I", OPENCL_INCLUDE

const char *emitted_tree(void) {
    harness_write("tree/src/database/kernels/xgemm/xgemm_64.hpp",
                  "\"Xgemm\", Precision::kDouble, {\"GEMMK\", \"KREG\", \"KWG\", \"KWI\", "
                  "\"MDIMA\", \"MDIMC\", \"MWG\", \"NDIMB\", \"NDIMC\", \"NWG\", \"SA\", \"SB\", "
                  "\"STRM\", \"STRN\", \"VWM\", \"VWN\"}, {\n"
                  "{ kDeviceTypeGPU, \"NVIDIA\", { { \"SM8.9\", {\n"
                  "  { Name{\"NVIDIA GeForce RTX 4090\"},\n"
                  "    Params{1, 4, 1, 1, 32, 32, 128, 16, 16, 64, 0, 0, 0, 0, 1, 2} },\n"
                  "} } } } }\n");
    return harness_scratch("tree");
}

const char *emitted_link(bool as_cxx, const char *program, bool with_libraries) {
    if (as_cxx && !*CXX_COMPILER)
        skip();
    harness_output(WORDS(as_cxx ? CXX_COMPILER : C_COMPILER, "-x", as_cxx ? "c++" : "c",
                         as_cxx ? "-std=c++11" : "-std=c99", STRICT, INCLUDES, "-c",
                         "workarounds.c"));
    harness_output(WORDS(C_COMPILER, INCLUDES, program, "workarounds.o", "-o", "program",
                         with_libraries ? CLBLAST_LIBRARY : NULL, OPENCL_LIBRARY));
    return harness_scratch("program");
}

void emitted_javac(const char *folder, const char *const *files) {
    require_java();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)WORDS(CONFORM_JAVA_HOME "/bin/javac", "--release",
                                                      "8", "-Xlint:all,-options", "-Werror", "-cp",
                                                      JARS, "-d", folder));
    g_strv_builder_addv(builder, (const char **)files);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    harness_output((const char *const *)command);
}
