#include "precision.h"

#include <float.h>
#include <math.h>

const precision precisions[PRECISION_COUNT] = {
    {PRECISION_S, "S", "S", "single", "float", "float", 32, 1, 4, 24, 128},
    {PRECISION_D, "D", "D", "double", "double", "double", 64, 1, 8, 53, 1024},
    {PRECISION_C, "C", "Sc", "complex single", "cl_float2", "float", 3232, 2, 4, 24, 128},
    {PRECISION_Z, "Z", "Dz", "complex double", "cl_double2", "double", 6464, 2, 8, 53, 1024},
    {PRECISION_H, "H", "H", "half", "cl_half", "cl_half", 16, 1, 2, 11, 16},
};

const precision *precision_with_code(long code) {
    for (int i = 0; i < PRECISION_COUNT; i++)
        if (precisions[i].code == code)
            return &precisions[i];
    return NULL;
}

double precision_round(const precision *type, double value) {
    if (type->component_size == sizeof(double))
        return value;
    if (type->component_size == sizeof(float) && fabs(value) >= FLT_MIN && fabs(value) <= FLT_MAX)
        return (float)value;
    if (value == 0 || !isfinite(value))
        return value;
    int last_place =
        (int)fmax(ilogb(value), precision_min_exponent(type)) + 1 - type->mantissa_bits;
    double rounded = ldexp(nearbyint(ldexp(value, -last_place)), last_place);
    return fabs(rounded) < ldexp(1, type->max_exponent) ? rounded : copysign(INFINITY, value);
}
