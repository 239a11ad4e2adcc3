#include "scalar_kinds.h"

#include "generators.h"

#include <math.h>

/* The last three are what a test of one part alone takes for 0, for 1 and for a real number. */
const scalar_kind scalar_kinds[SCALAR_KIND_COUNT] = {
    {AS_DRAWN, 0, true}, {FIXED, 0, true}, {FIXED, 1, true}, {FIXED, -1, true},  {TINY, 0, true},
    {HUGE_SCALAR},       {NEARLY_ONE},     {FIXED, I, true}, {FIXED, 1 + 2 * I}, {FIXED, 2},
};

static const argument *scalar_field(const function *called, parameter_kind which) {
    FOR_EACH_FIELD (field, called)
        if (field->part == PART_SCALAR && field->parameter->kind == which)
            return field;
    return NULL;
}

bool scalar_can_be(const function *called, parameter_kind which, const scalar_kind *kind) {
    const argument *field = scalar_field(called, which);
    bool needs_parts = cimag(kind->value) != 0 || creal(kind->value) == 2;
    return kind->form == AS_DRAWN ||
           (field && (!needs_parts || function_scalar_components(called, field) == 2));
}

static void set_scalar(blas_case *call, parameter_kind which, const scalar_kind *kind,
                       int extreme) {
    const argument *field = scalar_field(call->function, which);
    if (kind->form == FIXED)
        case_set_scalar(call, field, kind->value);
    else if (kind->form == NEARLY_ONE)
        case_set_scalar(call, field, 1 + ldexp(1, -call->function->precision->mantissa_bits / 2));
    else if (kind->form != AS_DRAWN)
        special_scale_scalar(call, field, kind->form == TINY ? -extreme : extreme);
}

blas_case scalars_set(case_builder *self, blas_case call, const scalar_kind *alpha,
                      const scalar_kind *beta) {
    if (alpha->form > FIXED || beta->form > FIXED)
        builder_use_fractions(self, &call, DATA_FRACTIONS);
    int extreme =
        special_extreme_exponent(call.function->precision) / (alpha->form == beta->form ? 2 : 1);
    set_scalar(&call, ALPHA, alpha, extreme);
    set_scalar(&call, BETA, beta, extreme);
    return call;
}
