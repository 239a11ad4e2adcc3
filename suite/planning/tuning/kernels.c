#include "kernels.h"

static bool divides(size_t part, size_t whole) {
    return part && whole % part == 0;
}

static size_t share(size_t whole, size_t parts) {
    return parts ? whole / parts : 0;
}

/* Vector widths are the powers of two up to 8, so each is a bit of its own in a group of four. */
static size_t variant(size_t group, size_t bit, bool in_full) {
    return in_full ? bit << 4 * group : 0;
}

static kernel_needs axpy_needs(const size_t *v) {
    enum { VW, WGS, WPT };
    return (kernel_needs){
        v[WGS],         0,    v[WGS] * v[WPT] * v[VW],
        v[WPT] * v[VW], true, variant(0, v[VW], v[WPT] > 1) | variant(1, 1, v[VW] > 1)};
}

static kernel_needs dot_needs(const size_t *v) {
    size_t larger = MAX(v[0], v[1]);
    return (kernel_needs){larger, 2 * larger, 2 * v[0] * v[1],
                          1,      true,       variant(0, 1, v[0] != v[1])};
}

static kernel_needs gemv_needs(const size_t *v) {
    enum { WGS, WPT };
    return (kernel_needs){v[WGS],           v[WGS], v[WGS] * v[WPT],
                          v[WPT],           true,   variant(0, 1, v[WPT] > 1),
                          .columns = v[WGS]};
}

static kernel_needs gemv_fast_needs(const size_t *v) {
    enum { VW, WGS, WPT };
    return (kernel_needs){v[WGS],
                          v[WGS],
                          v[WGS] * v[WPT],
                          v[WPT],
                          divides(v[VW], v[WPT]),
                          variant(0, v[VW], v[WPT] > v[VW]),
                          .columns = v[WGS]};
}

static kernel_needs gemv_rotated_needs(const size_t *v) {
    enum { VW, WGS, WPT };
    return (kernel_needs){v[WGS],
                          (v[WGS] + 1) * v[WPT],
                          v[WGS] * v[WPT],
                          v[WPT],
                          divides(v[VW], v[WPT]) && v[WGS] >= v[WPT],
                          variant(0, v[VW], v[WPT] > v[VW]),
                          .columns = v[WGS]};
}

static kernel_needs ger_needs(const size_t *v) {
    enum { WGS1, WGS2, WPT };
    return (kernel_needs){v[WGS1] * v[WGS2],
                          0,
                          MAX(v[WGS1], v[WGS2]) * v[WPT],
                          v[WPT] * v[WPT],
                          true,
                          variant(0, 1, v[WPT] > 1),
                          .rows = v[WGS1] * v[WPT],
                          .columns = v[WGS2] * v[WPT]};
}

/* Copy and Pad alike: a work-group of X by Y items, each with a block of elements. */
static kernel_needs copy_needs(const size_t *v) {
    enum { X, Y, ALONG_X, ALONG_Y };
    return (kernel_needs){v[X] * v[Y],
                          0,
                          MAX(v[X] * v[ALONG_X], v[Y] * v[ALONG_Y]),
                          v[ALONG_X] * v[ALONG_Y],
                          true,
                          variant(0, 1, v[ALONG_X] > 1 && v[ALONG_Y] > 1),
                          .rows = v[X] * v[ALONG_X],
                          .columns = v[Y] * v[ALONG_Y]};
}

static kernel_needs transposing_needs(size_t side, size_t each, size_t pad) {
    return (kernel_needs){side * side, side * each * each * (side + pad), side * each, each * each,
                          true,        variant(0, 1, pad && each > 1)};
}

static kernel_needs transpose_needs(const size_t *v) {
    enum { DIM, PAD, SHUFFLE, WPT };
    return transposing_needs(v[DIM], v[WPT], v[PAD]);
}

static kernel_needs padtranspose_needs(const size_t *v) {
    enum { PAD, TILE, WPT };
    return transposing_needs(v[TILE], v[WPT], v[PAD]);
}

static kernel_needs gemm_needs(const size_t *v) {
    enum {
        GEMMK,
        KREG,
        KWG,
        KWI,
        MDIMA,
        MDIMC,
        MWG,
        NDIMB,
        NDIMC,
        NWG,
        SA,
        SB,
        STRM,
        STRN,
        VWM,
        VWN
    };
    size_t items = v[MDIMC] * v[NDIMC];
    bool tiles = divides(v[KWI], v[KWG]) && divides(v[MDIMC] * v[VWM], v[MWG]) &&
                 divides(v[NDIMC] * v[VWN], v[NWG]) && divides(v[MDIMA] * v[VWM], v[MWG]) &&
                 divides(v[NDIMB] * v[VWN], v[NWG]);
    bool loads = v[GEMMK] ? divides(v[VWN], v[KREG]) && v[MDIMA] == v[MDIMC] && v[NDIMB] == v[NDIMC]
                          : divides(share(items, v[MDIMA]), v[KWG]) &&
                                divides(share(items, v[NDIMB]), v[KWG]);
    /* Before CLBlast 1.6.3, a tile that is not square shows nothing but a known defect. */
    bool repeats = v[MWG] > v[MDIMC] * v[VWM] &&
                   (v[GEMMK] ? v[NWG] > v[NDIMC] && v[MWG] == v[NWG] : v[NWG] > v[NDIMC] * v[VWN]);
    bool a_repeats = !v[SA] || (v[MWG] > v[MDIMA] * v[VWM] && v[KWG] > share(items, v[MDIMA]));
    bool b_repeats = !v[SB] || (v[NWG] > v[NDIMB] * v[VWN] && v[KWG] > share(items, v[NDIMB]));
    size_t variants = variant(0, v[VWM], repeats) |
                      variant(1, v[VWN], repeats && (!v[GEMMK] || v[KREG] > v[VWN])) |
                      variant(2, (size_t)1 << (2 * !!v[SA] + !!v[STRM]), repeats && a_repeats) |
                      variant(3, (size_t)1 << (2 * !!v[SB] + !!v[STRN]), repeats && b_repeats);
    return (kernel_needs){items,
                          v[KWG] * (v[SA] * v[MWG] + v[SB] * v[NWG]),
                          MAX(v[MWG], v[NWG]),
                          share(v[MWG] * v[NWG], items) * v[KREG],
                          tiles && loads,
                          variants,
                          .rows = v[MWG],
                          .columns = v[NWG],
                          .depth = v[KWG] * v[KREG]};
}

static kernel_needs direct_needs(const size_t *v) {
    enum { KWID, MDIMAD, MDIMCD, NDIMBD, NDIMCD, PADA, PADB, VWMD, VWND, WGD };
    size_t items = v[MDIMCD] * v[NDIMCD], tile = v[WGD];
    bool valid = divides(v[KWID], tile) && divides(v[MDIMCD] * v[VWMD], tile) &&
                 divides(v[NDIMCD] * v[VWND], tile) && divides(v[MDIMAD] * v[VWMD], tile) &&
                 divides(v[NDIMBD] * v[VWND], tile) && divides(share(items, v[MDIMAD]), tile) &&
                 divides(share(items, v[NDIMBD]), tile);
    size_t variants = variant(0, v[VWMD], v[PADA]) | variant(1, v[VWND], v[PADB]) |
                      variant(2, 1, tile > v[MDIMAD] * v[VWMD] && tile > share(items, v[MDIMAD])) |
                      variant(2, 2, tile > v[NDIMBD] * v[VWND] && tile > share(items, v[NDIMBD]));
    return (kernel_needs){items,        tile * (2 * tile + v[PADA] + v[PADB]),
                          tile,         share(tile * tile, items) * v[KWID],
                          valid,        variants,
                          .depth = tile};
}

static kernel_needs invert_needs(const size_t *v) {
    enum { BLOCK, PAD, X, Y };
    return (kernel_needs){MAX(v[BLOCK], v[X] * v[Y]), v[BLOCK] * (v[BLOCK] + v[PAD]), v[BLOCK], 1,
                          true};
}

static kernel_needs trsv_needs(const size_t *v) {
    return (kernel_needs){v[0], v[0] * (v[0] + 1), v[0], 1, true};
}

static kernel_needs threshold_needs(const size_t *v) {
    return (kernel_needs){1, 0, v[0], 1, true};
}

// clang-format off
const kernel_family kernel_families[] = {
    {"Xaxpy", "xaxpy", "axpy", axpy_needs, {{"VW", 1, 8, "WPT"}, {"WGS", 64, 2048}, {"WPT", 1, 8}},
     "xaxpy", "Xaxpy* Xswap* Xscal* Xcopy* Xhad*"},
    {"Xdot", "xdot*", "dot", dot_needs, {{"WGS1", 32, 1024, "WGS2"}, {"WGS2", 32, 1024}},
     "xdot", "Xdot* Xnrm2* Xasum* Xamax*"},
    {"Xgemv", "xgemv", "gemv", gemv_needs, {{"WGS1", 32, 256}, {"WPT1", 1, 4}},
     "xgemv", "Xgemv"},
    {"XgemvFast", "xgemv_fast", "gemv", gemv_fast_needs, {
        {"VW2", 1, 4, "WPT2"}, {"WGS2", 16, 256}, {"WPT2", 1, 4}},
     "xgemv", "XgemvFast"},
    {"XgemvFastRot", "xgemv_fast_rot", "gemv", gemv_rotated_needs, {
        {"VW3", 1, 8, "WPT3"}, {"WGS3", 16, 128}, {"WPT3", 1, 32}},
     "xgemv", "XgemvFastRot"},
    {"TrsvRoutine", "trsv_routine", "trsv", trsv_needs, {{"TRSV_BLOCK_SIZE", 8, 32}},
     "routine_xtrsv", "trsv_*"},
    {"Xger", "xger", "ger", ger_needs, {{"WGS1", 4, 512, "WGS2"}, {"WGS2", 1, 256}, {"WPT", 1, 4}},
     "xger", "Xger Xher*"},
    {"Copy", "copy", "omatcopy", copy_needs, {
        {"COPY_DIMX", 8, 32, "COPY_DIMY"}, {"COPY_DIMY", 8, 32},
        {"COPY_VW", 1, 8, "COPY_WPT"}, {"COPY_WPT", 1, 8}},
     "copy_fast", "CopyMatrixFast *im2col* Xcol2im*"},
    {"Pad", "pad", "omatcopy", copy_needs, {
        {"PAD_DIMX", 8, 32, "PAD_DIMY"}, {"PAD_DIMY", 8, 32},
        {"PAD_WPTX", 1, 4, "PAD_WPTY"}, {"PAD_WPTY", 1, 4}},
     "copy_pad", "CopyMatrix Copy*Batched CopyPad* *ToSquared"},
    {"Transpose", "transpose", "omatcopy", transpose_needs, {
        {"TRA_DIM", 4, 64, "TRA_WPT"}, {"TRA_PAD", 0, 1}, {"TRA_SHUFFLE", 0, 1},
        {"TRA_WPT", 1, 16}},
     "transpose_fast", "TransposeMatrixFast"},
    {"Padtranspose", "padtranspose", "omatcopy", padtranspose_needs, {
        {"PADTRA_PAD", 0, 1}, {"PADTRA_TILE", 8, 64, "PADTRA_WPT"}, {"PADTRA_WPT", 1, 16}},
     "transpose_pad", "TransposeMatrix Transpose*Batched TransposePad*"},
    {"XgemmDirect", "xgemm_direct*", "gemm", direct_needs, {
        {"KWID", 2, 16}, {"MDIMAD", 8, 32, "NDIMBD"}, {"MDIMCD", 8, 32, "NDIMCD"},
        {"NDIMBD", 8, 32}, {"NDIMCD", 8, 32}, {"PADA", 0, 1, "PADB"}, {"PADB", 0, 1},
        {"VWMD", 1, 8, "VWND"}, {"VWND", 1, 8}, {"WGD", 8, 64}},
     "xgemm_direct", "XgemmDirect*"},
    {"Xgemm", "xgemm*", "gemm", gemm_needs, {
        {"GEMMK", 0, 0}, {"KREG", 1, 1}, {"KWG", 16, 32}, {"KWI", 2, 2},
        {"MDIMA", 8, 32, "NDIMB"}, {"MDIMC", 8, 32, "NDIMC"}, {"MWG", 16, 128, "NWG"},
        {"NDIMB", 8, 32}, {"NDIMC", 8, 32}, {"NWG", 16, 128},
        {"SA", 0, 1, "SB"}, {"SB", 0, 1}, {"STRM", 0, 1, "STRN"}, {"STRN", 0, 1},
        {"VWM", 1, 8, "VWN"}, {"VWN", 1, 8}},
     "xgemm", "Xgemm XgemmUpper XgemmLower XgemmBatched XgemmStridedBatched"},
    {"Xgemm", "xgemm*", "gemm", gemm_needs, {
        {"GEMMK", 1, 1}, {"KREG", 1, 16}, {"KWG", 1, 1}, {"KWI", 1, 1},
        {"MDIMA", 2, 32}, {"MDIMC", 2, 32, "NDIMC"}, {"MWG", 8, 128, "NWG"},
        {"NDIMB", 2, 32}, {"NDIMC", 2, 32}, {"NWG", 8, 128},
        {"SA", 0, 0}, {"SB", 0, 0}, {"STRM", 0, 0}, {"STRN", 0, 0},
        {"VWM", 1, 8, "VWN"}, {"VWN", 1, 8}},
     "xgemm", "Xgemm XgemmUpper XgemmLower XgemmBatched XgemmStridedBatched"},
    {"GemmRoutine", "gemm_routine", "gemm", threshold_needs, {{"XGEMM_MIN_INDIRECT_SIZE", 32, 64}},
     "routine_xgemm", ""},
    {"Invert", "invert", "trsm", invert_needs, {
        {"INTERNAL_BLOCK_SIZE", 16, 16}, {"LOCALPAD", 0, 1}, {"TMMWGSX", 4, 4}, {"TMMWGSY", 4, 4}},
     "invert", "Invert* TripleMatMul*"},
    {"Xconvgemm", "xconvgemm", "convgemm", direct_needs, {
        {"KWID", 1, 1}, {"MDIMAD", 8, 32, "NDIMBD"}, {"MDIMCD", 8, 32, "NDIMCD"},
        {"NDIMBD", 8, 32}, {"NDIMCD", 8, 32}, {"PADA", 0, 0}, {"PADB", 0, 0},
        {"VWMD", 1, 4, "VWND"}, {"VWND", 1, 4}, {"WGD", 8, 32}},
     "xconvgemm", "Xconvgemm*"},
    {NULL},
};
// clang-format on

const kernel_family *kernel_find(const char *name) {
    for (const kernel_family *each = kernel_families; each->name; each++)
        if (g_ascii_strcasecmp(each->name, name) == 0)
            return each;
    return NULL;
}

bool kernel_shapes_any(const kernel_family *self, const char *launched) {
    g_auto(GStrv) patterns = names_split(self->launches, " "), names = names_split(launched, ",");
    for (char **name = names; *name; name++)
        if (names_any_glob(NAMES(patterns), *name))
            return true;
    return false;
}

const kernel_family *kernel_next(const kernel_family *self) {
    const kernel_family *next = self + 1;
    while (next->name && g_str_equal(next->name, self->name))
        next++;
    return next;
}

bool kernel_is_sample(const char *sample, const function *called, bool or_twin) {
    g_autofree char *twin = g_strconcat(sample, "c", NULL);
    return g_str_equal(called->family, sample) || (or_twin && g_str_equal(called->family, twin));
}

size_t kernel_tunable_count(const kernel_family *self) {
    size_t count = 0;
    while (self->tunables[count].name)
        count++;
    return count;
}

int kernel_tunable_position(const kernel_family *self, const char *name) {
    for (int i = 0; self->tunables[i].name; i++)
        if (g_ascii_strcasecmp(self->tunables[i].name, name) == 0)
            return i;
    return -1;
}
