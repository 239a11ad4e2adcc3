#include "libraries.h"

#define AVX512 "avx512f avx512vl avx512bw avx512dq"

static const kernel_set openblas_sets[] = {
    {"Prescott", "pni", .reported = "Katmai"},
    {"Atom", "ssse3"},
    {"Core2", "ssse3"},
    {"Penryn", "sse4_1"},
    {"Dunnington", "sse4_1"},
    {"Nehalem", "sse4_2"},
    {"Nano", "ssse3"},
    {"Opteron", "3dnow"},
    {"Barcelona", "sse4a"},
    {"Bobcat", "sse4a"},
    {"Sandybridge", "avx"},
    {"Bulldozer", "fma4"},
    {"Piledriver", "fma4 fma"},
    {"Steamroller", "fma4 fma"},
    {"Excavator", "fma4 avx2"},
    {"Haswell", "avx2 fma"},
    {"Zen", "avx2 fma"},
    {"SkylakeX", AVX512},
    {"Cooperlake", AVX512 " avx512_bf16"},
    {"SapphireRapids", AVX512 " amx_bf16"},
    {"ARMv8", "asimd"},
    {"CortexA53", "asimd"},
    {"CortexA57", "asimd"},
    {"ThunderX2T99", "atomics"},
    {"NeoverseN1", "asimddp"},
    {"NeoverseV1", "sve"},
    {"NeoverseN2", "sve2"},
    {0},
};

static const kernel_set blis_sets[] = {
    {"generic", ""},
    {"penryn", "sse4_1"},
    {"sandybridge", "avx"},
    {"bulldozer", "fma4"},
    {"piledriver", "fma4 fma"},
    {"steamroller", "fma4 fma"},
    {"excavator", "fma4 avx2"},
    {"haswell", "avx2 fma"},
    {"zen", "avx2 fma"},
    {"zen2", "avx2 fma"},
    {"zen3", "avx2 fma"},
    {"skx", AVX512},
    {"knl", "avx512pf"},
    {"cortexa53", "asimd"},
    {"cortexa57", "asimd"},
    {"firestorm", "asimd"},
    {"armsve", "sve"},
    {0},
};

/* MKL loads a file for each, and heeds its variable only on Intel's processors. */
static const kernel_set mkl_sets[] = {
    {"SSE4_2", "sse4_2", .reported = "mc3"},
    {"AVX2", "avx2 fma"},
    {"AVX512", AVX512},
    {0},
};

#define VERSION "(\\d+\\.\\d+(?:\\.\\d+)?)"

const library_row library_rows[] = {
    {"clblast", "CLBlast", "known-defects.yaml"},
    {"openblas", "OpenBLAS", "defects/openblas.yaml",
     .files = "libopenblas*.so* libscipy_openblas*.so*", .symbol = "openblas_get_config",
     .version = {ASK_FUNCTION, "openblas_get_config", .pattern = "OpenBLAS " VERSION},
     .current_set = {ASK_FUNCTION, "openblas_get_corename"}, .sets = openblas_sets,
     .set_variable = "OPENBLAS_CORETYPE", .threads_variable = "OPENBLAS_NUM_THREADS",
     .threads_setter = "openblas_set_num_threads", .yielding = "OPENBLAS_THREAD_TIMEOUT=4"},
    {"blis", "BLIS", "defects/blis.yaml", .files = "libblis*.so*",
     .symbol = "bli_info_get_version_str",
     .version = {ASK_FUNCTION, "bli_info_get_version_str", .pattern = VERSION},
     .current_set = {ASK_BY_NUMBER, "bli_arch_string", "bli_arch_query_id"}, .sets = blis_sets,
     .set_variable = "BLIS_ARCH_TYPE", .last_numbered = "generic",
     .threads_variable = "BLIS_NUM_THREADS", .threads_setter = "bli_thread_set_num_threads",
     .yielding = "OMP_WAIT_POLICY=passive", .spins = true},
    {"mkl", "MKL", "defects/mkl.yaml", .files = "libmkl_rt.so*", .symbol = "MKL_Get_Version_String",
     .version = {ASK_INTO_BUFFER, "MKL_Get_Version_String", .pattern = "Version " VERSION},
     .current_set = {ASK_FILES, .pattern = "libmkl_(def|mc3|avx\\w*)\\.so"}, .sets = mkl_sets,
     .set_variable = "MKL_ENABLE_INSTRUCTIONS", .threads_variable = "MKL_NUM_THREADS",
     .threads_setter = "MKL_Set_Num_Threads", .yielding = "KMP_BLOCKTIME=0"},
    {"atlas", "ATLAS", "defects/atlas.yaml", .symbol = "ATL_dgemm",
     .version = {ASK_FILES, .pattern = "libatlas\\.so\\." VERSION}},
    /* Its release is that of the GSL beside it, and nothing in it tells that. */
    {"gsl", "GSL's CBLAS", "defects/gsl.yaml", .files = "libgslcblas.so*",
     .real_name = "libgslcblas*"},
    {"reference", "the reference BLAS", "defects/reference.yaml",
     .files = "libcblas.so* libblas.so* libblas64.so*", .real_name = "lib*blas*.so.3.*.*",
     .version = {ASK_FILES, .pattern = "libc?blas(?:64)?\\.so\\.(3\\.\\d+\\.\\d+)"}},
    {"blas", "BLAS"},
    {0},
};

const library_row *library_row_named(const char *key) {
    const library_row *row = library_rows;
    while (row[1].key && g_strcmp0(row->key, key) != 0)
        row++;
    return row;
}
