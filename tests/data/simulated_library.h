/* A stand-in for CLBlast in every routine and precision. It reads the numbers that a device would
   get, infinities and all, computes with OpenBLAS, and may have one fault. */
#pragma once

#include "device.h"

typedef struct {
    /* Each may be NULL. They change what is read from `operand`, a scalar, and what is written. */
    double (*input)(double value, const precision *type);
    double complex (*scalar)(double complex value, const precision *type);
    double (*result)(double value, const precision *type);
    /* The operand whose inputs change, or NULL for all; and the scalar that changes. */
    const parameter *operand;
    parameter_kind which_scalar;
} library_fault;

void simulated_call(device *on, library_fault fault);
