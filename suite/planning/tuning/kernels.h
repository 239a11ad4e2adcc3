/* CLBlast's tunable kernels: their parameters, the values that its tuners try, and what a set of
   values asks of a device. */
#pragma once

#include "function.h"

enum { MAX_TUNABLES = 16 };

typedef struct {
    const char *name;
    /* The values worth trying: from `least`, doubling, to `most`. 0 is followed by 1. */
    size_t least, most;
    /* The parameter that plays the same part in the other dimension, if any. */
    const char *mirror;
} tunable;

typedef struct {
    size_t work_items;     /* in one work-group */
    size_t local_elements; /* in local memory */
    size_t tile;           /* the size that a problem is rounded up to */
    size_t registers;      /* elements that one work-item holds; compile time grows with it */
    bool valid;            /* by the constraints of CLBlast's tuner */
    /* A bit for each variant of the kernel's code, such as a vector width, that the set shows in
       full: with its loops run more than once, and its padding not 0. */
    size_t variants;
    /* What one work-group takes of m, of n and of k. The first two are `tile` where they are 0. */
    size_t rows, columns, depth;
} kernel_needs;

typedef struct {
    const char *name;
    const char *tuner_family; /* a glob for kernel_family in a tuner's file */
    const char *sample;       /* the routine on which the standard tier sweeps it */
    kernel_needs (*needs)(const size_t *values);
    tunable tunables[MAX_TUNABLES + 1];
    const char *tuner;    /* its program's name, after "clblast_tuner_" */
    const char *launches; /* globs, with spaces between them, for the kernels that it shapes */
} kernel_family;

/* Ends in a row without a name. Xgemm has two rows, one for each value of GEMMK. */
extern const kernel_family kernel_families[];

/* Visits the first row of each name. */
#define FOR_EACH_KERNEL(each)                                                                      \
    for (const kernel_family *each = kernel_families; each->name; each = kernel_next(each))
const kernel_family *kernel_next(const kernel_family *self);

/* Whether the function belongs to the routine named `sample`. A sample that is real only can be
   stood in for by its complex twin, as DOT is by DOTC. */
bool kernel_is_sample(const char *sample, const function *called, bool or_twin);

/* The first row of that name, in any letter case, or NULL. */
const kernel_family *kernel_find(const char *name);
/* Whether its parameters shape any of the launched kernels, which have commas between them. */
bool kernel_shapes_any(const kernel_family *self, const char *launched);

size_t kernel_tunable_count(const kernel_family *self);

/* The position of a parameter, or -1. */
int kernel_tunable_position(const kernel_family *self, const char *name);

/* The row for `kernel_family` in the file of a tuner of any release, or NULL. */
const kernel_family *tuning_kernel_of_family(const char *family);

/* If a list with the parameters `given` is from before `kernel` had the parameter `name`, sets the
   value that selects the code of that time. False if the list is merely incomplete. */
bool tuning_older_value(const kernel_family *kernel, const char *const *given, const char *name,
                        size_t *value);
