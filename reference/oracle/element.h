/* Numbers as a device stores them. The oracle itself works in doubles, one for each component. */
#pragma once

#include "precision.h"

#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

uint16_t element_to_half(double value);
double element_from_half(uint16_t bits);

static inline void element_store(const precision *type, void *components, size_t position,
                                 double value) {
    if (type->component_size == sizeof(double))
        ((double *)components)[position] = value;
    else if (type->component_size == sizeof(float))
        ((float *)components)[position] = (float)value;
    else
        ((uint16_t *)components)[position] = element_to_half(value);
}

static inline double element_load(const precision *type, const void *components, size_t position) {
    if (type->component_size == sizeof(double))
        return ((const double *)components)[position];
    if (type->component_size == sizeof(float))
        return ((const float *)components)[position];
    return element_from_half(((const uint16_t *)components)[position]);
}

/* Stretches of numbers, at the same places of a device's array and of an array of doubles. */
typedef struct {
    size_t first, length; /* of the first stretch */
    size_t count, stride;
} element_stretches;

/* `count` elements from `index` on, which lie `spacing` elements apart. */
static inline element_stretches element_stretches_of(const precision *type, size_t index,
                                                     size_t count, size_t spacing) {
    size_t parts = type->components;
    return spacing == 1 ? (element_stretches){index * parts, count * parts, 1, 0}
                        : (element_stretches){index * parts, parts, count, spacing * parts};
}

void element_store_all(const precision *type, void *components, const double *values,
                       element_stretches where);
bool element_all_equal(const precision *type, const void *components, const double *values,
                       element_stretches where);
/* Bit for bit, from one device's array to another. */
void element_copy_all(const precision *type, void *to, const void *from, element_stretches where);

/* Fills with signalling NaNs whose payload depends on `salt` and the position. Arithmetic quiets
   such a NaN and a copy moves it, so that either shows as changed bytes. */
void element_poison(size_t component_size, void *components, size_t count, uint32_t salt);

/* One element of an array of doubles with one or two components. */
static inline double complex element_get(const double *values, size_t components, size_t index) {
    return components == 2 ? CMPLX(values[2 * index], values[2 * index + 1]) : values[index];
}

static inline void element_set(double *values, size_t components, size_t index,
                               double complex value) {
    values[components * index] = creal(value);
    if (components == 2)
        values[2 * index + 1] = cimag(value);
}

static inline bool element_is_finite(double complex value) {
    return isfinite(creal(value)) && isfinite(cimag(value));
}

/* |re| + |im|, which BLAS uses for complex numbers, and which bounds both parts of a product. */
static inline double element_magnitude(double complex value) {
    return fabs(creal(value)) + fabs(cimag(value));
}
