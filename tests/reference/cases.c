#include "cases.h"

#include <string.h>

blas_case case_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    blas_case call;
    g_autoptr(GError) error = NULL;
    if (!case_parse(text, &call, &error))
        fail_msg("%s: %s", text, error->message);
    return call;
}

static size_t random_value(GRand *random, const argument *field) {
    if (field->part == PART_STRIDE && field->parameter->role == IN && g_rand_boolean(random))
        return STRIDE_SHARED;
    if (field->type == ARGUMENT_OPTION)
        return (size_t)g_rand_int_range(
            random, 0, parameter_option_type(field->parameter->kind)->words[2] ? 3 : 2);
    parameter_kind kind = field->parameter->kind;
    size_t least = field->part == PART_SETTING ? parameter_minimum(kind) : 0;
    bool is_long = parameter_is_dimension(kind) || kind == HEIGHT || kind == WIDTH;
    return least + (size_t)g_rand_int_range(random, 0, is_long ? 9 : 3);
}

blas_case random_case(GRand *random, const function *called) {
    blas_case call = case_smallest(called);
    do {
        for (size_t i = 0; i < called->field_count; i++) {
            const argument *field = &called->fields[i];
            if (field->part != PART_SCALAR) {
                *case_slot(&call, field) = random_value(random, field);
                continue;
            }
            double real = g_rand_int_range(random, -3, 4);
            case_set_scalar(&call, field, CMPLX(real, g_rand_int_range(random, -1, 2)));
        }
    } while (!case_check(&call, NULL));
    return call;
}

const char *text_of(const blas_case *call) {
    g_autofree char *text = case_format(call);
    return g_intern_string(text);
}

void assert_round_trip(const blas_case *call) {
    g_autofree char *text = case_format(call);
    blas_case back = case_of("%s", text);
    bool same =
        back.function == call->function && back.alpha == call->alpha && back.beta == call->beta &&
        memcmp(back.setting, call->setting, sizeof back.setting) == 0 &&
        memcmp(back.placement, call->placement, sizeof back.placement) == 0 &&
        back.data == call->data && back.data_in == call->data_in && back.data_at == call->data_at &&
        back.shared == call->shared && back.buffers == call->buffers && back.event == call->event &&
        back.breakage == call->breakage && back.broken == call->broken &&
        back.throwing == call->throwing && back.tuning == call->tuning &&
        back.define == call->define && back.threads == call->threads && back.seed == call->seed;
    if (!same)
        fail_msg("'%s' reads back as another case, '%s'", text, text_of(&back));
}
