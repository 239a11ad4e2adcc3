#include "arguments.h"
#include "dialect_message.h"
#include "element.h"
#include "interface.h"

#include <math.h>

bool probes_call(const binding_caller *via, const char *name, int64_t size, double scalar,
                 const double *numbers, double *result) {
    const function *called = function_find(name);
    if (!via->has(called))
        return false;
    union {
        double doubles[PROBE_NUMBERS];
        float floats[PROBE_NUMBERS];
        int position;
    } arrays[MAX_OPERANDS] = {0};
    blas_case call = case_smallest(called);
    call.alpha = call.beta = scalar;
    g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
    argument_source source = {.via = via, .call = &call, .allocations = allocations};
    size_t output = 0;
    for (size_t i = 0; i < called->operand_count; i++) {
        for (size_t j = 0; called->operands[i]->role & IN && j < PROBE_NUMBERS; j++)
            element_store(called->precision, &arrays[i], j, numbers[j]);
        output = called->operands[i]->role & OUT ? i : output;
        source.buffers[i] = &arrays[i];
    }
    call_value values[MAX_ARGUMENTS];
    g_autoptr(outcome) unused = outcome_new();
    arguments_lay_out(&source, called, values, unused);
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->arguments[i].part == PART_SETTING && called->arguments[i].type == ARGUMENT_SIZE)
            values[i].integer = (size_t)size;
    call_result returned = via->call(called, values, &call);
    g_autofree char *exception = returned.exception;
    *result = called->operands[output]->kind == INDEX
                  ? arrays[output].position
                  : element_load(called->precision, &arrays[output], 0);
    return !returned.status && !exception;
}

/* What the function makes of vectors of ones, or NaN. */
static double of_ones(const binding_caller *via, const char *name, int64_t size) {
    double result = 0;
    return probes_call(via, name, size, 2, (const double[PROBE_NUMBERS]){1}, &result) ? result
                                                                                      : NAN;
}

static json_t *findings_of(const blas_interface *self) {
    json_t *found = json_pack("{sb sb sb}", "floats_known", self->floats_known, "complex_known",
                              self->complex_known, "reaches_xerbla", self->reaches_xerbla);
    dialect_into_message(&self->dialect, found);
    return found;
}

static void secure(const blas_interface *self) {
    g_autoptr(json_t) message = json_pack("{s{so}}", "fallback", "setup", findings_of(self));
    channel_tell_parent(message);
}

/* In 32 bits this size is 1, and in 64 it is negative, for which a routine on vectors does nothing.
 */
static void find_width(blas_interface *self, const binding_caller *via) {
    static const char *const scaling[] = {"dscal", "sscal", "daxpy", "saxpy", NULL};
    for (const char *const *name = scaling; *name && !self->dialect.integer_bits; name++) {
        double usual = of_ones(via, *name, 1), odd = of_ones(via, *name, 1 - (INT64_C(1) << 32));
        if (usual > 1)
            self->dialect.integer_bits = odd == usual ? 32 : odd == 1 ? 64 : 0;
    }
}

/* Tries the choice as true and then as false, until one of the functions gives the right result. */
static bool settle(bool *choice, const binding_caller *via, const char *const *names) {
    for (; *names; names++) {
        for (int value = 1; value >= 0; value--) {
            *choice = value;
            if (of_ones(via, *names, 1) == 1)
                return true;
        }
    }
    return false;
}

/* A function that returns a complex result takes the zeros in the place for it as a length of 0. */
json_t *probes_calibrate(blas_interface *self, const binding_caller *via) {
    blas_dialect *dialect = &self->dialect;
    secure(self);
    self->floats_known = !dialect->fortran || settle(&dialect->returns_doubles, via,
                                                     (const char *[]){"sdot", "sasum", "snrm2",
                                                                      "scasum", "scnrm2", NULL});
    secure(self);
    self->complex_known =
        !dialect->fortran || settle(&dialect->result_comes_first, via,
                                    (const char *[]){"zdotu", "zdotc", "cdotu", "cdotc", NULL});
    secure(self);
    find_width(self, via);
    secure(self);
    /* The library's own xerbla may end the process. */
    const char *checked = via->has(function_find("dgemm")) ? "dgemm" : "sgemm";
    self->reaches_xerbla = via->has(function_find(checked)) && isnan(of_ones(via, checked, -1));
    return findings_of(self);
}
