#include "routine.h"

#include "support.h"

#include <string.h>

static const char *const default_names[] = {
    [LAYOUT] = "layout",
    [SIDE] = "side",
    [TRIANGLE] = "triangle",
    [A_TRANSPOSE] = "a_transpose",
    [B_TRANSPOSE] = "b_transpose",
    [DIAGONAL] = "diagonal",
    [KERNEL_MODE] = "kernel_mode",
    [SIZE_M] = "m",
    [SIZE_N] = "n",
    [SIZE_K] = "k",
    [BAND_K] = "k",
    [BAND_KL] = "kl",
    [BAND_KU] = "ku",
    [CHANNELS] = "channels",
    [HEIGHT] = "height",
    [WIDTH] = "width",
    [KERNEL_H] = "kernel_h",
    [KERNEL_W] = "kernel_w",
    [PAD_H] = "pad_h",
    [PAD_W] = "pad_w",
    [STRIDE_H] = "stride_h",
    [STRIDE_W] = "stride_w",
    [DILATION_H] = "dilation_h",
    [DILATION_W] = "dilation_w",
    [NUM_KERNELS] = "num_kernels",
    [BATCH_COUNT] = "batch_count",
    [ALPHA] = "alpha",
    [BETA] = "beta",
};

static const option_type option_types[] = {
    [LAYOUT] = {"CLBlastLayout",
                {"column", "row"},
                {"CLBlastLayoutColMajor", "CLBlastLayoutRowMajor"},
                {"CblasColMajor", "CblasRowMajor"},
                {102, 101}},
    [SIDE] = {"CLBlastSide",
              {"left", "right"},
              {"CLBlastSideLeft", "CLBlastSideRight"},
              {"CblasLeft", "CblasRight"},
              {141, 142}},
    [TRIANGLE] = {"CLBlastTriangle",
                  {"upper", "lower"},
                  {"CLBlastTriangleUpper", "CLBlastTriangleLower"},
                  {"CblasUpper", "CblasLower"},
                  {121, 122}},
    [A_TRANSPOSE] = {"CLBlastTranspose",
                     {"no", "yes", "conjugate"},
                     {"CLBlastTransposeNo", "CLBlastTransposeYes", "CLBlastTransposeConjugate"},
                     {"CblasNoTrans", "CblasTrans", "CblasConjTrans"},
                     {111, 112, 113}},
    [DIAGONAL] = {"CLBlastDiagonal",
                  {"non_unit", "unit"},
                  {"CLBlastDiagonalNonUnit", "CLBlastDiagonalUnit"},
                  {"CblasNonUnit", "CblasUnit"},
                  {131, 132}},
    [KERNEL_MODE] = {"CLBlastKernelMode",
                     {"cross_correlation", "convolution"},
                     {"CLBlastKernelModeCrossCorrelation", "CLBlastKernelModeConvolution"},
                     .numbers = {151, 152}},
};

const char *parameter_name(const parameter *self) {
    return self->name ? self->name : default_names[self->kind];
}

const option_type *parameter_option_type(parameter_kind kind) {
    return &option_types[kind == B_TRANSPOSE ? A_TRANSPOSE : kind];
}

size_t parameter_minimum(parameter_kind kind) {
    bool may_be_zero =
        parameter_is_option(kind) || parameter_is_bandwidth(kind) || kind == PAD_H || kind == PAD_W;
    return may_be_zero ? 0 : 1;
}

const parameter *routine_parameter(const routine *self, parameter_kind kind) {
    for (const parameter *each = self->parameters; each->kind; each++)
        if (each->kind == kind)
            return each;
    return NULL;
}

bool routine_runs_kernel(const routine *self, const char *kernel) {
    size_t length = strlen(kernel);
    for (const char *word = self->kernels; *word; word += strspn(word, " ")) {
        size_t own_length = strcspn(word, " ");
        if (own_length == length && g_ascii_strncasecmp(word, kernel, length) == 0)
            return true;
        word += own_length;
    }
    return false;
}
