#include "element.h"

#include <CL/cl_half.h>

uint16_t element_to_half(double value) {
    return cl_half_from_double(value, CL_HALF_RTE);
}

double element_from_half(uint16_t bits) {
    return cl_half_to_float(bits);
}

/* The lowest bit keeps the payload from being zero, which would be an infinity. */
#define POISON(type, exponent, mask)                                                               \
    for (size_t i = 0; i < count; i++)                                                             \
    ((type *)components)[i] = (type)((exponent) | (((((uint32_t)i + start) << 1) | 1U) & (mask)))

void element_poison(size_t component_size, void *components, size_t count, uint32_t salt) {
    uint32_t start = salt * 40503U;
    if (component_size == sizeof(uint64_t))
        POISON(uint64_t, UINT64_C(0x7FF0000000000000), UINT32_MAX);
    else if (component_size == sizeof(uint32_t))
        POISON(uint32_t, 0x7F800000U, 0x3FFFFFU);
    else
        POISON(uint16_t, 0x7C00U, 0x1FFU);
}
