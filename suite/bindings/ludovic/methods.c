#include "methods.h"

#include "blas_api.h"
#include "shapes.h"
#include "storage.h"

bool methods_include(const function *called) {
    return function_is_in(called, true) && called->precision->components == 1 &&
           !called->routine->returns_double;
}

static passing of_operand(const function *called, const parameter *operand) {
    if (operand == case_single_result(called))
        return PASS_RESULT;
    if (operand->shape != shape_one)
        return PASS_ARRAY;
    return operand->role == IN ? PASS_ELEMENT : PASS_BOX;
}

passing methods_passing(const function *called, const argument *which) {
    if (!which->parameter || which->parameter->kind == LAYOUT)
        return PASS_NOTHING;
    if (which->part == PART_BUFFER)
        return of_operand(called, which->parameter);
    if (which->part == PART_OFFSET)
        return of_operand(called, which->parameter) == PASS_ARRAY ? PASS_OFFSET : PASS_NOTHING;
    return which->type == ARGUMENT_OPTION   ? PASS_LETTER
           : which->type == ARGUMENT_SCALAR ? PASS_REAL
                                            : PASS_INT;
}

bool methods_need_offsets(const blas_case *call) {
    const function *called = call->function;
    for (const argument *field = called->fields; field < called->fields + called->field_count;
         field++)
        if (methods_passing(called, field) == PASS_OFFSET && case_value(call, field))
            return true;
    return call->breakage == BREAK_WRAP;
}

bool methods_take(const blas_case *call, const argument *which) {
    passing how = methods_passing(call->function, which);
    return how == PASS_OFFSET ? methods_need_offsets(call)
                              : how != PASS_NOTHING && how != PASS_RESULT;
}

const char *methods_letter(const blas_case *call, const argument *which) {
    if (call->breakage && call->broken == which)
        return "0";
    return phrase("%c", blas_api_letter(which->parameter->kind, case_value(call, which)));
}

const char *methods_cannot_express(const blas_case *call) {
    if (!methods_include(call->function))
        return "has no such function";
    if (storage_last_index(call) >= INT32_MAX)
        return "has no arrays that long";
    if (case_breaks_operand(call)) {
        passing how = of_operand(call->function, call->broken->parameter);
        if (how != PASS_ARRAY && !(how == PASS_BOX && call->breakage == BREAK_ABSENT))
            return phrase("has no array for %s", call->broken->parameter->name);
    }
    return blas_api_cannot_express_by_columns(call);
}

const char *methods_exception_for(const blas_case *call) {
    if (call->breakage == BREAK_ABSENT)
        return "NullPointerException";
    return case_breaks_operand(call) ? "IndexOutOfBoundsException" : "IllegalArgumentException";
}
