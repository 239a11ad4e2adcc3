#include "element.h"

#include <CL/cl_half.h>

void element_store(const precision *type, void *components, size_t position, double value) {
    if (type->component_size == sizeof(double))
        ((double *)components)[position] = value;
    else if (type->component_size == sizeof(float))
        ((float *)components)[position] = (float)value;
    else
        ((cl_half *)components)[position] = cl_half_from_double(value, CL_HALF_RTE);
}

double element_load(const precision *type, const void *components, size_t position) {
    if (type->component_size == sizeof(double))
        return ((const double *)components)[position];
    if (type->component_size == sizeof(float))
        return ((const float *)components)[position];
    return cl_half_to_float(((const cl_half *)components)[position]);
}

void element_poison(size_t component_size, void *components, size_t count, uint32_t salt) {
    /* The lowest bit keeps the payload from being zero, which would be an infinity. */
    for (size_t i = 0; i < count; i++) {
        uint32_t payload = (((uint32_t)i + salt * 40503U) << 1) | 1U;
        if (component_size == sizeof(uint64_t))
            ((uint64_t *)components)[i] = UINT64_C(0x7FF0000000000000) | payload;
        else if (component_size == sizeof(uint32_t))
            ((uint32_t *)components)[i] = 0x7F800000U | (payload & 0x3FFFFFU);
        else
            ((uint16_t *)components)[i] = (uint16_t)(0x7C00U | (payload & 0x1FFU));
    }
}
