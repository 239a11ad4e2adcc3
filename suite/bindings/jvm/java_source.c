#include "java_source.h"

#include <math.h>

void java_append_real(GString *text, const precision *type, double value) {
    bool is_float = type->component_size == sizeof(float);
    if (isfinite(value)) {
        case_append_number(text, type, value);
        g_string_append(text, is_float ? "f" : fabs(value) > G_MAXINT32 ? "d" : "");
        return;
    }
    g_string_append(text, is_float ? "Float." : "Double.");
    g_string_append(text, isnan(value) ? "NaN"
                          : value > 0  ? "POSITIVE_INFINITY"
                                       : "NEGATIVE_INFINITY");
}

void java_describe_numbers(GHashTable *values, const blas_case *call) {
    bool wide = call->function->precision->component_size == sizeof(double);
    template_set(values, "Real", wide ? "Double" : "Float");
    template_set(values, "Bits", wide ? "Long" : "Int");
    template_set(values, "cast", wide ? "" : "(float) ");
    template_set(values, "after_poison", wide ? "L" : "");
}
