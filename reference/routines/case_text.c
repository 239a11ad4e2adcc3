#include "case_text.h"

#include <math.h>

/* A case is formatted several times, and printf would take most of that time. */
static void append_whole(GString *text, bool negative, uint64_t magnitude) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    do
        *--first = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (negative)
        *--first = '-';
    g_string_append_len(text, first, end - first);
}

static void append_real(GString *text, const precision *type, double value) {
    static const char *const quarters[] = {"", ".25", ".5", ".75"};
    /* In every precision, these are the shortest texts of the usual scalars. */
    if (fabs(value) <= 8 && 4 * value == floor(4 * value)) {
        append_whole(text, value < 0, (uint64_t)fabs(value));
        g_string_append(text, quarters[(size_t)fabs(4 * value) % 4]);
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE], format[8];
    /* Enough digits for an integer to be written out, and not as 1e+02. */
    int count = fabs(value) >= 1 && fabs(value) < 1e15 ? (int)log10(fabs(value)) + 1 : 1;
    for (; count <= 17; count++) {
        g_snprintf(format, sizeof format, "%%.%dg", count);
        g_ascii_formatd(digits, sizeof digits, format, value == 0 ? 0 : value);
        if (precision_round(type, g_ascii_strtod(digits, NULL)) == value)
            break;
    }
    g_string_append(text, isnan(value) ? "NaN" : digits);
}

void case_append_number(GString *text, const precision *type, double complex value) {
    append_real(text, type, creal(value));
    if (cimag(value) == 0)
        return;
    if (!(cimag(value) < 0))
        g_string_append_c(text, '+');
    append_real(text, type, cimag(value));
    g_string_append_c(text, 'i');
}

void case_visit(const blas_case *self, case_visitor *visit, void *context) {
    const function *called = self->function;
    blas_case copy = *self;
    g_autoptr(GString) value = g_string_sized_new(32);
    for (const argument *field = called->fields; field < called->fields + called->field_count;
         field++) {
        g_string_truncate(value, 0);
        ptrdiff_t passed = field->part == PART_SCALAR ? 0 : case_passed(self, field);
        if (field->type == ARGUMENT_OPTION)
            g_string_append(
                value,
                parameter_option_type(field->parameter->kind)->words[case_value(self, field)]);
        else if (field->part == PART_SCALAR)
            case_append_number(value, called->precision, *case_scalar_slot(&copy, field));
        else
            append_whole(value, passed < 0, passed < 0 ? -(uint64_t)passed : (uint64_t)passed);
        bool places = field->part != PART_SETTING && field->part != PART_SCALAR;
        bool is_short = field->part == PART_STRIDE && self->placement[field->operand].short_stride;
        visit(field->name, value->str,
              places && !is_short && *case_slot(&copy, field) == 0 && passed >= 0, context);
    }
    visit("data", data_words[self->data], self->data == DATA_EXACT, context);
    visit("data_in", self->data_in ? self->data_in->name : "all", !self->data_in, context);
    append_whole(g_string_truncate(value, 0), false, self->data_at);
    visit("data_at", value->str, !self->data_at, context);
    g_string_truncate(value, 0);
    for (size_t i = 0; i < called->operand_count; i++)
        if (case_shares(self, i))
            text_join(value, ",", "%s", called->operands[i]->name);
    visit("shared", self->shared ? value->str : "none", !self->shared, context);
    visit("strict", self->strict ? "on" : "off", !self->strict, context);
    visit("arrays", array_words[self->arrays], self->arrays == ARRAYS_PLAIN, context);
    visit("result", result_words[self->result], !self->result, context);
    visit("buffers", buffer_words[self->buffers], self->buffers == BUFFERS_GUARDED, context);
    visit("event", event_words[self->event], self->event == EVENT_NULL, context);
    g_string_assign(value, break_words[self->breakage]);
    if (self->breakage)
        g_string_append_printf(value, ":%s", self->broken->name);
    visit("break", value->str, !self->breakage, context);
    visit("exceptions", self->throwing ? "on" : "off", !self->throwing, context);
    visit("tuning", self->tuning ? self->tuning : "none", !self->tuning, context);
    visit("define", self->define ? self->define : "none", !self->define, context);
    append_whole(g_string_truncate(value, 0), false, self->threads);
    visit("threads", value->str, !self->threads, context);
    append_whole(g_string_truncate(value, 0), false, self->seed);
    visit("seed", value->str, self->seed == CASE_DEFAULT_SEED, context);
}

static void append_pair(const char *name, const char *value, bool is_default, void *text) {
    if (is_default)
        return;
    g_string_append(g_string_append(text, " "), name);
    g_string_append(g_string_append(text, "="), value);
}

char *case_format(const blas_case *self) {
    GString *text = g_string_append(g_string_sized_new(256), self->function->name);
    case_visit(self, append_pair, text);
    return g_string_free(text, false);
}

static void override_free(void *pointer) {
    case_override *self = pointer;
    g_free(self->kernel);
    g_ptr_array_unref(self->names);
    g_array_unref(self->values);
    g_free(self);
}

GPtrArray *case_overrides(const blas_case *self) {
    GPtrArray *overrides = g_ptr_array_new_with_free_func(override_free);
    g_auto(GStrv) parts = names_split(self->tuning, ";");
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) words = names_split(*part, ":,=");
        case_override *one =
            NEW(case_override, g_strdup(words[0]), g_ptr_array_new_with_free_func(g_free),
                g_array_new(false, false, sizeof(size_t)));
        for (char **pair = words + 1; *pair; pair += 2) {
            size_t value = g_ascii_strtoull(pair[1], NULL, 10);
            g_ptr_array_add(one->names, g_ascii_strup(pair[0], -1));
            g_array_append_val(one->values, value);
        }
        g_ptr_array_add(overrides, one);
    }
    return overrides;
}

char *case_build_options(const char *define) {
    if (!define)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "-D%s=1 ", define);
    g_string_replace(text, ",", "=1 -D", 0);
    return g_string_free(text, false);
}
