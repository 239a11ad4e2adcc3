#include "blas_api.h"

#include "shapes.h"

bool blas_api_in_netlib(const function *called) {
    const routine *row = called->routine;
    return row && function_is_in(called, false) && called->precision->id != PRECISION_H &&
           !row->size_query && !routine_parameter(row, BATCH_COUNT);
}

static bool is_complex_dot(const function *called) {
    return g_str_has_prefix(called->family, "dot") && called->precision->components == 2;
}

const char *blas_api_c_name(const function *called) {
    return interned(
        g_strconcat("cblas_", called->name, is_complex_dot(called) ? "_sub" : "", NULL));
}

bool blas_api_returns_result(const function *called) {
    return case_single_result(called) && !is_complex_dot(called);
}

bool blas_api_takes(const function *called, const argument *which) {
    return which->parameter && which->part != PART_OFFSET &&
           which->parameter != case_single_result(called);
}

bool blas_api_takes_by_value(const function *called, const argument *which) {
    if (which->type == ARGUMENT_BUFFER)
        return which->parameter->shape == shape_one && which->parameter->role == IN &&
               called->precision->components == 1;
    return which->type != ARGUMENT_SCALAR || function_scalar_components(called, which) == 1;
}

const char *blas_api_cannot_express(const blas_case *call) {
    if (call->breakage && !case_breaks_operand(call) &&
        !routine_parameter(call->function->routine, LAYOUT))
        return "follows CBLAS, which checks the arguments of routines on matrices only";
    if (call->breakage == BREAK_ZERO && case_can_be_empty(call->broken))
        return "follows CBLAS, where a size of 0 is valid; write n=0";
    return NULL;
}

const char *blas_api_cannot_express_by_columns(const blas_case *call) {
    bool of_layout =
        call->breakage && call->broken->parameter && call->broken->parameter->kind == LAYOUT;
    return call->setting[LAYOUT] == ROW_MAJOR || of_layout ? "stores every matrix by columns"
                                                           : blas_api_cannot_express(call);
}

void blas_api_store_by_columns(blas_case *call) {
    call->setting[LAYOUT] = COLUMN_MAJOR;
}

const char *blas_dialect_symbol(const blas_dialect *self, const function *called) {
    return interned(g_strconcat(text_or(self->prefix, ""),
                                self->fortran ? called->name : blas_api_c_name(called),
                                self->suffix, NULL));
}

bool blas_dialect_takes(const blas_dialect *self, const function *called, const argument *which) {
    return blas_api_takes(called, which) && !(self->fortran && which->parameter->kind == LAYOUT);
}

bool blas_dialect_takes_by_value(const blas_dialect *self, const function *called,
                                 const argument *which) {
    return !self->fortran && blas_api_takes_by_value(called, which);
}

bool blas_dialect_returns_result(const blas_dialect *self, const function *called) {
    return blas_api_returns_result(called) ||
           (self->fortran && is_complex_dot(called) && !self->result_comes_first);
}

bool blas_dialect_widens_result(const blas_dialect *self, const function *called) {
    return called->routine->returns_double ||
           (self->returns_doubles && blas_api_returns_result(called) &&
            called->precision->component_size == sizeof(float) &&
            case_single_result(called)->kind != INDEX);
}

char blas_api_letter(parameter_kind kind, size_t value) {
    static const char *const letters[] = {
        [LAYOUT] = "CR",       [SIDE] = "LR",         [TRIANGLE] = "UL",
        [A_TRANSPOSE] = "NTC", [B_TRANSPOSE] = "NTC", [DIAGONAL] = "NU"};
    return letters[kind][value];
}
