#include "references.h"

#include "element.h"
#include "extensions.h"
#include "plain.h"
#include "storage.h"
#include "support.h"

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
    {"rotg", plain_rotg, 2, RULE_ROTATION},
    {"rotmg", plain_rotmg, 3, RULE_ROTATION, .constrain = constrain_rotmg},
    {"rot", plain_rot, 1, .rotates = true},
    {"rotm", plain_rotm, 2, .constrain = constrain_rotm},
    {"swap", plain_swap, 1},
    {"scal", plain_scal, 1},
    {"copy", plain_copy, 1},
    {"axpy", plain_axpy, 1},
    {"dot", plain_dotu, 2},
    {"dotu", plain_dotu, 2},
    {"dotc", plain_dotc, 2},
    {"dsdot", plain_dotu, 2, .extension = true},
    {"nrm2", extension_nrm2, 1, RULE_NORM},
    {"asum", plain_asum, 1},
    {"sum", NULL, 1, .extension = true},
    {"amax", plain_amax, 1, RULE_POSITION, .rank = by_magnitude},
    {"amin", NULL, 1, RULE_POSITION, .rank = by_smallness},
    {"max", NULL, 1, RULE_POSITION, .rank = by_value, .constrain = constrain_max,
     .extension = true},
    {"min", NULL, 1, RULE_POSITION, .rank = by_lowness, .constrain = constrain_min,
     .extension = true},
    {"gemv", plain_product, 2},
    {"gbmv", plain_product, 2},
    {"hemv", plain_product, 2},
    {"hbmv", plain_product, 2},
    {"hpmv", plain_product, 2},
    {"symv", plain_product, 2},
    {"sbmv", plain_product, 2},
    {"spmv", plain_product, 2},
    {"trmv", plain_product, 2},
    {"tbmv", plain_product, 2},
    {"tpmv", plain_product, 2},
    {"trsv", plain_solve, 1, RULE_SOLVE, plain_product},
    {"tbsv", plain_solve, 1, RULE_SOLVE, plain_product},
    {"tpsv", plain_solve, 1, RULE_SOLVE, plain_product},
    {"ger", plain_update, 2},
    {"geru", plain_update, 2},
    {"gerc", plain_gerc, 2},
    {"her", plain_update, 2},
    {"hpr", plain_update, 2},
    {"her2", plain_update, 2},
    {"hpr2", plain_update, 2},
    {"syr", plain_update, 2},
    {"spr", plain_update, 2},
    {"syr2", plain_update, 2},
    {"spr2", plain_update, 2},
    {"gemm", plain_product, 2},
    {"symm", plain_product, 2},
    {"hemm", plain_product, 2},
    {"syrk", plain_update, 2},
    {"herk", plain_update, 2},
    {"syr2k", plain_update, 2},
    {"her2k", plain_update, 2},
    {"trmm", plain_product, 2},
    {"trsm", plain_solve, 1, RULE_SOLVE, plain_product},
    {"had", extension_had, 2, .extension = true},
    {"omatcopy", NULL, 1},
    {"im2col", extension_im2col, 1, .extension = true},
    {"col2im", extension_col2im, 1, .extension = true},
    {"convgemm", extension_convgemm, 2, .extension = true},
    {"axpybatched", plain_axpy, 1},
    {"gemmbatched", plain_product, 2},
    {"gemmstridedbatched", plain_product, 2},
    {"gemmwithtempbuffer", plain_product, 2},
};

const reference *reference_plain(const function *called) {
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++)
        if (strcmp(references[i].family, called->family) == 0)
            return &references[i];
    return NULL;
}

static reference *accelerated_rows(void) {
    reference *rows = g_memdup2(references, sizeof references);
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++)
        reference_accelerate(&rows[i]);
    return rows;
}

const reference *reference_for(const function *called) {
    const reference *plain = reference_plain(called), *fast = ONCE(accelerated_rows());
    return plain && function_is_in(called, false) ? fast + (plain - references) : plain;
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
