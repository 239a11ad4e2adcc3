#include "functions.h"

#include <string.h>

bool python_offers(const function *called) {
    static const char *const lacking[] = {"had", "omatcopy", NULL};
    const routine *row = called->routine;
    if (!row)
        return g_str_equal(called->name, "overrideparameters");
    return !row->unimplemented && !row->size_query && !routine_parameter(row, KERNEL_MODE) &&
           !g_strv_contains(lacking, called->family);
}

const char *python_function(const function *called) {
    if (!called->routine)
        return "override_parameters";
    return g_intern_string(strpbrk(called->routine->pattern, "?#") + 1);
}

static const char *option_keyword(const argument *which) {
    static const char *const keywords[] = {
        [SIDE] = "right_side",      [TRIANGLE] = "lower_triangle", [A_TRANSPOSE] = "a_transp",
        [B_TRANSPOSE] = "b_transp", [DIAGONAL] = "unit_diagonal",  [KERNEL_MODE] = NULL};
    return g_str_equal(which->name, "ab_transpose") ? "ab_transp"
                                                    : keywords[which->parameter->kind];
}

const char *python_keyword(const function *called, const argument *which) {
    if (which->type == ARGUMENT_OPTION)
        return option_keyword(which);
    if (which->part == PART_BUFFER)
        return which->parameter->name;
    bool counts_list = which->part == PART_SETTING && which->parameter->kind == BATCH_COUNT &&
                       called->routine->batching == BATCH_LISTED;
    return which->type == ARGUMENT_EVENT || counts_list ? NULL : which->name;
}

const char *python_dtype(const function *called, size_t operand) {
    static const char *const names[] = {[PRECISION_S] = "float32",
                                        [PRECISION_D] = "float64",
                                        [PRECISION_C] = "complex64",
                                        [PRECISION_Z] = "complex128",
                                        [PRECISION_H] = "float16"};
    return called->operands[operand]->kind == INDEX ? "uint32" : names[called->precision->id];
}

/* pyclblast wants two dimensions of all that is no vector. */
size_t python_dimensions(const blas_case *call, size_t operand) {
    parameter_kind kind = call->function->operands[operand]->kind;
    bool is_flat = call->arrays == ARRAYS_FLAT && kind != MATRIX && kind != BANDED;
    return kind == VECTOR || is_flat ? 1 : 2;
}
