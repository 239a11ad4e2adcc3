#include "functions.h"

#include "shapes.h"

bool netlib_offers(const function *called) {
    const routine *row = called->routine;
    return row && called->precision->id != PRECISION_H && !row->size_query &&
           !routine_parameter(row, BATCH_COUNT);
}

static bool is_complex_dot(const function *called) {
    return g_str_has_prefix(called->family, "dot") && called->precision->components == 2;
}

const char *netlib_symbol(const function *called) {
    return interned(
        g_strconcat("cblas_", called->name, is_complex_dot(called) ? "_sub" : "", NULL));
}

bool netlib_returns_result(const function *called) {
    return case_single_result(called) && !is_complex_dot(called);
}

bool netlib_takes(const function *called, const argument *which) {
    return which->parameter && which->part != PART_OFFSET &&
           which->parameter != case_single_result(called);
}

bool netlib_takes_by_value(const function *called, const argument *which) {
    if (which->type == ARGUMENT_BUFFER)
        return which->parameter->shape == shape_one && which->parameter->role == IN;
    return which->type != ARGUMENT_SCALAR || function_scalar_components(called, which) == 1;
}
