/* pyclblast, the Python binding, in a real interpreter and with pyopencl's arrays. */
#include "binding.h"
#include "functions.h"
#include "scenarios.h"

/* What a transposition of True gives: the conjugate only where BLAS allows no other. */
static size_t transposition(const blas_case *call, parameter_kind kind) {
    const parameter *option = routine_parameter(call->function->routine, kind);
    return !option || case_option_allowed(call->function, option, TRANSPOSED) ? TRANSPOSED
                                                                              : CONJUGATED;
}

static bool is_transposed_otherwise(const blas_case *call, parameter_kind kind) {
    return call->setting[kind] && call->setting[kind] != transposition(call, kind);
}

static bool has_other_layout(const blas_case *call) {
    return routine_parameter(call->function->routine, LAYOUT) &&
           call->setting[LAYOUT] == COLUMN_MAJOR && call->arrays != ARRAYS_FORTRAN;
}

static const char *cannot_express(const blas_case *call) {
    if (!python_offers(call->function))
        return "has no such function";
    if (has_other_layout(call))
        return "takes no layout; write layout=row, or add arrays=fortran";
    if (is_transposed_otherwise(call, A_TRANSPOSE) || is_transposed_otherwise(call, B_TRANSPOSE))
        return "has no keyword for the conjugate transpose";
    if (call->breakage == BREAK_SHORT && call->broken->type == ARGUMENT_SCALAR)
        return "takes a complex scalar as one number";
    if (call->arrays == ARRAYS_VIEWS && call->function->routine->batching != SINGLE_CALL)
        return "takes the items of a batch by their offsets, and not as views";
    return NULL;
}

static void adapt(blas_case *call) {
    if (has_other_layout(call))
        call->setting[LAYOUT] = ROW_MAJOR;
    for (parameter_kind kind = A_TRANSPOSE; kind <= B_TRANSPOSE; kind++)
        if (is_transposed_otherwise(call, kind))
            call->setting[kind] = transposition(call, kind);
}

const binding python_binding = {
    .name = "python",
    .title = "pyclblast",
    .label = "Python",
    .capabilities = CAN_QUEUES | CAN_SIZED_OPERANDS | CAN_OVERRIDE | CAN_NEGATIVE_SIZES |
                    CAN_NULL_REFERENCES | CAN_SHORT_LISTS | CAN_ARRAY_OBJECTS,
    .wraps = "direct",
    .product = "pyclblast",
    .product_key = "pyclblast",
    .runtime = "Python",
    .options = {{.name = "python",
                 .value = "FILE",
                 .help = "The interpreter whose pyclblast is tested. The default is the one that "
                         "`scripts/conform run --binding python` has set up."}},
    .supplementary = true,
    .own_process = true,
    .always_returns_event = true,
    .cannot_express = cannot_express,
    .adapt = adapt,
    .language = "python",
    .scenarios = (const scenario[]){PYTHON_SCENARIOS(SCENARIO_ROW){0}},
};
