/* On x86-64, builds disagree on how a cl_float2 is passed by value. Current compilers and OpenCL
   headers use a register; the natives in JOCLBlast's released jar, its CLBlast included, use the
   stack. A call across that divide takes one argument for another, and crashes. */
#pragma once

#include "caller.h"
#include "linkage.h"

#include <stdint.h>

typedef enum { IN_REGISTER, ON_STACK, CONVENTION_COUNT } scalar_convention;

/* Eight bytes that go on the stack, because of the misaligned member. */
typedef struct __attribute__((packed)) {
    char first;
    short misaligned;
    char rest[5];
} stacked_float2;

/* CAXPY as both conventions see it: the stack holds y_inc, queue and event, perhaps after alpha. */
typedef int raw_caxpy(size_t n, void *x, size_t x_offset, size_t x_inc, void *y, size_t y_offset,
                      uintptr_t first, uintptr_t second, uintptr_t third, uintptr_t fourth);

/* Finds out how the loaded library takes it, with a call that computes nothing. */
scalar_convention convention_probe_library(void *queue);

/* Direct calls use this convention from now on. */
void convention_set_library(scalar_convention convention);
scalar_convention convention_of_library(void);

/* A function that takes `called`'s arguments in the `caller`'s convention and hands them to the
   library in its own; NULL if the library's function will do. */
any_function *convention_bridge(const function *called, scalar_convention caller);

/* Points each call of a wrapper that needs one at its bridge. */
void convention_bridge_all(const linkage *wrapper, scalar_convention caller);
