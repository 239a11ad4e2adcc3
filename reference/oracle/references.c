#include "references.h"

#include "element.h"
#include "extensions.h"
#include "openblas.h"
#include "storage.h"

#include <string.h>

static double by_magnitude(double complex value) {
    return element_magnitude(value);
}

static double by_smallness(double complex value) {
    return -element_magnitude(value);
}

static double by_value(double complex value) {
    return creal(value);
}

static double by_lowness(double complex value) {
    return -creal(value);
}

/* The weights must be positive. */
static void constrain_rotmg(const operation *op, G_GNUC_UNUSED twister *random) {
    *op->operand[0] = fabs(*op->operand[0]);
    *op->operand[1] = fabs(*op->operand[1]);
}

/* The first parameter is a flag from -2 to 1. */
static void constrain_rotm(const operation *op, twister *random) {
    *op->operand[2] = twister_range(random, -2, 2);
}

/* Releases order complex numbers by real part or by |re| + |im|; the two agree where both parts
   are equal and positive. Real data is often of one sign, so that a search that starts from 0
   shows, and at the top of the range it has the sign that is furthest from the extreme sought. */
static void constrain_signs(const operation *op, twister *random, double losing_sign) {
    bool mixed = op->call->data != DATA_HUGE && twister_boolean(random);
    for (size_t i = 0; i < op->setting[SIZE_N]; i++) {
        double *x = op->operand[1] + i * (size_t)op->step[1] * op->components;
        if (op->components == 2)
            x[0] = x[1] = fabs(x[0]);
        else if (!mixed)
            x[0] = copysign(x[0], losing_sign);
    }
}

static void constrain_max(const operation *op, twister *random) {
    constrain_signs(op, random, -1);
}

static void constrain_min(const operation *op, twister *random) {
    constrain_signs(op, random, 1);
}

static const reference references[] = {
    {"rotg", openblas_rotg, 2, RULE_ROTATION},
    {"rotmg", openblas_rotmg, 3, RULE_ROTATION, .constrain = constrain_rotmg},
    {"rot", openblas_rot, 1, .rotates = true},
    {"rotm", openblas_rotm, 2, .constrain = constrain_rotm},
    {"swap", openblas_swap, 1},
    {"scal", openblas_scal, 1},
    {"copy", openblas_copy, 1},
    {"axpy", openblas_axpy, 1},
    {"dot", openblas_dotu, 2},
    {"dotu", openblas_dotu, 2},
    {"dotc", openblas_dotc, 2},
    {"nrm2", extension_nrm2, 1, RULE_NORM},
    {"asum", openblas_asum, 1},
    {"sum", openblas_sum, 1, .extension = true},
    {"amax", openblas_amax, 1, RULE_POSITION, .rank = by_magnitude},
    {"amin", openblas_amin, 1, RULE_POSITION, .rank = by_smallness},
    {"max", openblas_max, 1, RULE_POSITION, .rank = by_value, .constrain = constrain_max,
     .extension = true},
    {"min", openblas_min, 1, RULE_POSITION, .rank = by_lowness, .constrain = constrain_min,
     .extension = true},
    {"gemv", openblas_gemv, 2},
    {"gbmv", openblas_gbmv, 2},
    {"hemv", openblas_hemv, 2},
    {"hbmv", openblas_hbmv, 2},
    {"hpmv", openblas_hpmv, 2},
    {"symv", openblas_hemv, 2},
    {"sbmv", openblas_hbmv, 2},
    {"spmv", openblas_hpmv, 2},
    {"trmv", openblas_trmv, 2},
    {"tbmv", openblas_tbmv, 2},
    {"tpmv", openblas_tpmv, 2},
    {"trsv", openblas_trsv, 1, RULE_SOLVE, openblas_trmv},
    {"tbsv", openblas_tbsv, 1, RULE_SOLVE, openblas_tbmv},
    {"tpsv", openblas_tpsv, 1, RULE_SOLVE, openblas_tpmv},
    {"ger", openblas_geru, 2},
    {"geru", openblas_geru, 2},
    {"gerc", openblas_gerc, 2},
    {"her", openblas_her, 2},
    {"hpr", openblas_hpr, 2},
    {"her2", openblas_her2, 2},
    {"hpr2", openblas_hpr2, 2},
    {"syr", openblas_her, 2},
    {"spr", openblas_hpr, 2},
    {"syr2", openblas_her2, 2},
    {"spr2", openblas_hpr2, 2},
    {"gemm", openblas_gemm, 2},
    {"symm", openblas_symm, 2},
    {"hemm", openblas_hemm, 2},
    {"syrk", openblas_syrk, 2},
    {"herk", openblas_herk, 2},
    {"syr2k", openblas_syr2k, 2},
    {"her2k", openblas_her2k, 2},
    {"trmm", openblas_trmm, 2},
    {"trsm", openblas_trsm, 1, RULE_SOLVE, openblas_trmm},
    {"had", extension_had, 2, .extension = true},
    {"omatcopy", openblas_omatcopy, 1},
    {"im2col", extension_im2col, 1, .extension = true},
    {"col2im", extension_col2im, 1, .extension = true},
    {"convgemm", extension_convgemm, 2, .extension = true},
    {"axpybatched", openblas_axpy, 1},
    {"gemmbatched", openblas_gemm, 2},
    {"gemmstridedbatched", openblas_gemm, 2},
    {"gemmwithtempbuffer", openblas_gemm, 2},
};

reference_function *reference_in_openblas(const reference *self) {
    if (self->extension || self->rotates || self->constrain)
        return NULL;
    return self->rule == RULE_NORM       ? openblas_nrm2
           : self->rule == RULE_ROTATION ? NULL
                                         : self->compute;
}

const reference *reference_for(const function *called) {
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++)
        if (strcmp(references[i].family, called->family) == 0)
            return &references[i];
    return NULL;
}

operation reference_operation(const blas_case *call, double *const *values, bool magnitudes,
                              size_t item) {
    operation op = {.setting = call->setting,
                    .components = magnitudes ? 1 : call->function->precision->components,
                    .magnitudes = magnitudes,
                    .alpha = case_scalar(call, ALPHA, item),
                    .beta = case_scalar(call, BETA, item),
                    .call = call};
    if (magnitudes) {
        op.alpha = element_magnitude(op.alpha);
        op.beta = element_magnitude(op.beta);
    }
    for (size_t i = 0; i < call->function->operand_count; i++) {
        storage layout = storage_of(call, i);
        op.operand[i] = values[i] + storage_item_offset(&layout, item) * op.components;
        op.step[i] = (int)layout.step;
    }
    return op;
}

void reference_apply(reference_function *compute, const blas_case *call, double *const *values,
                     bool magnitudes) {
    for (size_t item = 0; item < case_batches(call); item++) {
        operation op = reference_operation(call, values, magnitudes, item);
        compute(&op);
    }
}
