#include "element.h"

#include <CL/cl_half.h>

uint16_t element_to_half(double value) {
    return cl_half_from_double(value, CL_HALF_RTE);
}

double element_from_half(uint16_t bits) {
    return cl_half_to_float(bits);
}

#define FOR_EACH_NUMBER(i, where)                                                                  \
    for (size_t start = (where).first, left = (where).count; left;                                 \
         left--, start += (where).stride)                                                          \
        for (size_t i = start; i < start + (where).length; i++)

/* Each size gets a loop of its own, which the compiler vectorises. */
WIDE_VECTORS
void element_store_all(const precision *type, void *components, const double *values,
                       element_stretches where) {
    const precision own = *type;
    FOR_EACH_NUMBER (i, where)
        element_store(&own, components, i, values[i]);
}

WIDE_VECTORS
bool element_all_equal(const precision *type, const void *components, const double *values,
                       element_stretches where) {
    const precision own = *type;
    double unequal = 0;
    FOR_EACH_NUMBER (i, where)
        unequal = element_load(&own, components, i) != values[i] ? 1 : unequal;
    return unequal == 0;
}

WIDE_VECTORS
void element_copy_all(const precision *type, void *to, const void *from, element_stretches where) {
    size_t size = type->component_size;
    FOR_EACH_NUMBER (i, where) {
        if (size == sizeof(uint64_t))
            ((uint64_t *)to)[i] = ((const uint64_t *)from)[i];
        else if (size == sizeof(uint32_t))
            ((uint32_t *)to)[i] = ((const uint32_t *)from)[i];
        else
            ((uint16_t *)to)[i] = ((const uint16_t *)from)[i];
    }
}

/* The lowest bit keeps the payload from being zero, which would be an infinity. */
#define POISON(type, exponent, mask)                                                               \
    for (size_t i = 0; i < count; i++)                                                             \
    ((type *)components)[i] = (type)((exponent) | (((((uint32_t)i + start) << 1) | 1U) & (mask)))

WIDE_VECTORS
void element_poison(size_t component_size, void *components, size_t count, uint32_t salt) {
    uint32_t start = salt * 40503U;
    if (component_size == sizeof(uint64_t))
        POISON(uint64_t, UINT64_C(0x7FF0000000000000), UINT32_MAX);
    else if (component_size == sizeof(uint32_t))
        POISON(uint32_t, 0x7F800000U, 0x3FFFFFU);
    else
        POISON(uint16_t, 0x7C00U, 0x1FFU);
}
