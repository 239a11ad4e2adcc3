/* A device in host memory, on which a test plays the library. */
#pragma once

#include "element.h"
#include "judge.h"

#include "cases.h"

typedef struct {
    problem *problem;
    unsigned char *images[MAX_OPERANDS];
    /* What the judge said: a bit for each judged_fault, and the texts. */
    unsigned faults;
    GString *text;
    double worst_fraction;
} device;

device *device_new(blas_case call, arithmetic kind);
void device_free(device *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(device, device_free)

/* Elements count from the start of the buffer; the guard before it has negative positions. */
double complex device_read(const device *self, size_t operand, ptrdiff_t position);
void device_write(device *self, size_t operand, ptrdiff_t position, double complex value);

/* Writes the reference's results, rounded to the precision. */
void device_write_expected(device *self);

/* Returns `faults`. */
unsigned device_judge(device *self, bool computed);

/* Fails, printing the case and what the judge said, unless it found exactly these faults. */
void assert_faults(device *self, unsigned faults);

enum {
    WRONG = 1U << JUDGED_WRONG,
    NOT_FINITE = 1U << JUDGED_NOT_FINITE,
    OVERWRITTEN = 1U << JUDGED_OVERWRITTEN
};
