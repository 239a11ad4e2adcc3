/* Values for one kernel's parameters, or a vendor's path through the kernels. */
#pragma once

#include "case_text.h"
#include "kernels.h"

typedef struct tuning_set {
    const kernel_family *kernel; /* NULL for a vendor's path */
    size_t values[MAX_TUNABLES];
    const char *define;  /* the macro that selects a vendor's path */
    const char *samples; /* the routines that the standard tier tries it on, beside its kernel's */
    const precision *precision; /* NULL for a generated set, which suits all */
    bool asymmetric;            /* the first to order two mirrored parameters in some way */
    bool in_quick;
    bool from_tuner;    /* it is the user's own tuning, and not one that CLBlast ships */
    double tuner_time;  /* the best that its tuner measured, or 0 */
    bool showcase;      /* of its kernel's sets, the first that shows most variants of the code */
    const char *origin; /* the file or devices that it comes from; interned, or NULL */
} tuning_set;

/* Ends in one without a `define`. */
extern const tuning_set tuning_vendor_paths[];

/* Sets that between them give each parameter each of its values and each mirrored pair both orders,
 * and that show each variant of the code in full; the vendors' paths; and the widest vectors. The
 * array is shared and the same on every machine. */
GPtrArray *tuning_generated_sets(void);

/* One that the tuner could try, and that some device can run. */
tuning_set tuning_set_draw(const kernel_family *kernel, GRand *random);

/* Its part of a test id, such as "xaxpy_1_64_2". */
char *tuning_set_name(const tuning_set *self);

/* As in blas_case.tuning; interned. */
const char *tuning_set_text(const tuning_set *self);

/* False unless the override names a known kernel and all its parameters. */
bool tuning_set_from_override(const case_override *override, tuning_set *self);

/* The same for the " NAME=1 NAME=2" that a program defines. */
bool tuning_set_from_defines(const kernel_family *kernel, const char *defines, tuning_set *self);

/* In kernel, precision and values. */
bool tuning_sets_equal(const tuning_set *one, const tuning_set *other);

/* Its kernel must have a parameter of that name. */
size_t tuning_set_value(const tuning_set *self, const char *name);

/* Why a device with these limits cannot run it; NULL if it can, as far as the values tell. */
char *tuning_set_excess(const tuning_set *self, const precision *type, size_t most_work_items,
                        size_t local_memory);

/* Adds a copy to an array that frees its sets. If an equal set is there, it joins the origins,
 * until they fill some lines. */
void tuning_sets_add(GPtrArray *sets, const tuning_set *added);
bool tuning_sets_contain(const GPtrArray *sets, const tuning_set *wanted);

/* Fails, naming the parameter, if a value would make CLBlast divide by zero or is absurdly large.
 */
bool tuning_set_check(const tuning_set *self, GError **error);

/* The same, and it also fails if the set breaks the constraints of CLBlast's tuner. */
bool tuning_set_is_valid(const tuning_set *self, GError **error);
