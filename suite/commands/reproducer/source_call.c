#include "case_text.h"
#include "expected_status.h"
#include "language.h"

#include <math.h>

typedef struct {
    const source *from;
    const call_syntax *syntax;
    const blas_case *call;
    const argument *which;
    break_kind breakage; /* of this argument */
    GString *text;
} spelling;

void source_append_real_in_c(GString *text, const precision *type, double value) {
    g_string_append(text, type->id == PRECISION_H ? "TO_REAL(" : "");
    if (isfinite(value))
        case_append_number(text, type, value);
    else
        g_string_append(text, isnan(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY");
    g_string_append(text, type->id == PRECISION_H ? ")" : "");
}

/* Only Java can be given too few numbers, and there a complex number is two of a list. */
void source_append_scalars(const source *self, const argument *which, GString *text) {
    const blas_case *call = &self->problem->call;
    const call_syntax *syntax = &self->in->syntax;
    const char *type = syntax->scalar_type(call->function, which);
    bool listed = which->type == ARGUMENT_SCALARS;
    bool is_short = call->broken == which && call->breakage == BREAK_SHORT;
    bool is_complex = function_scalar_components(call->function, which) == 2 && !is_short;
    g_autoptr(GString) items = g_string_new(NULL), parts = g_string_new(NULL);
    for (size_t i = 0; i < (listed && !is_short ? case_batches(call) : 1); i++) {
        double complex value = case_scalar(call, which->parameter->kind, i);
        syntax->append_real(g_string_truncate(parts, 0), call->function->precision, creal(value));
        if (is_complex)
            syntax->append_real(g_string_append(parts, ", "), call->function->precision,
                                cimag(value));
        source_append_pattern(g_string_append(items, i ? ", " : ""),
                              !is_complex ? "@items@"
                              : listed    ? syntax->complex_in_list
                                          : syntax->complex_alone,
                              type, parts->str);
    }
    source_append_pattern(text, listed || is_short ? syntax->list : "@items@", type, items->str);
}

static void append_size(const spelling *self, GString *text, size_t value, bool wraps) {
    if (wraps)
        g_string_append(text, self->syntax->largest_size);
    else
        g_string_append_printf(text, "%zu%s", value,
                               value > G_MAXINT32 ? self->from->in->after_long_number : "");
}

static void append_offsets(const spelling *self) {
    storage layout = storage_of(self->call, self->which->operand);
    g_autoptr(GString) items = g_string_new(NULL);
    for (size_t i = 0; i < (self->breakage == BREAK_SHORT ? 1 : case_batches(self->call)); i++)
        append_size(self, g_string_append(items, i ? ", " : ""), storage_item_offset(&layout, i),
                    i == 0 && self->breakage == BREAK_WRAP);
    source_append_pattern(self->text, self->syntax->list, self->syntax->size_type, items->str);
}

/* Returns whether the value needs its name beside it. */
static bool append_value(const spelling *self) {
    const argument *which = self->which;
    bool wants_event = self->call->event && !self->call->breakage;
    switch (which->type) {
    case ARGUMENT_OPTION:
        g_string_append(self->text,
                        self->syntax->option(parameter_option_type(which->parameter->kind),
                                             case_value(self->call, which)));
        return false;
    case ARGUMENT_SCALAR:
    case ARGUMENT_SCALARS:
        source_append_scalars(self->from, which, self->text);
        return true;
    case ARGUMENT_SIZES:
        append_offsets(self);
        return true;
    case ARGUMENT_BUFFER:
        g_string_append_printf(self->text, "%s.buffer",
                               which->part == PART_TEMPORARY ? "temp" : which->parameter->name);
        return false;
    case ARGUMENT_QUEUE:
        g_string_append_printf(self->text, "%squeue", self->from->in->address_of);
        return false;
    case ARGUMENT_EVENT:
        g_string_append_printf(self->text, "%s%s", wants_event ? self->from->in->address_of : "",
                               wants_event ? "event" : self->from->in->null);
        return !wants_event;
    case ARGUMENT_SIZE_OUT:
        g_string_append(self->text, self->syntax->size_answer);
        return false;
    default:
        append_size(self, self->text, (size_t)case_passed_broken(self->call, which),
                    self->breakage == BREAK_WRAP || self->breakage == BREAK_NEGATIVE);
        return true;
    }
}

static void append_null(const spelling *self) {
    g_string_append(self->text, self->breakage == BREAK_ABSENT        ? self->from->in->null
                                : self->which->type == ARGUMENT_QUEUE ? self->syntax->null_queue
                                                                      : self->syntax->null_buffer);
}

void source_call(const source *self, const function *called) {
    const blas_case *call = &self->problem->call;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(self->code, "%s(", self->in->syntax.function(called));
    source_line(self, 2, "%s", "");
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *which = &called->arguments[i];
        spelling one = {self,
                        &self->in->syntax,
                        call,
                        which,
                        which == call->broken ? call->breakage : BREAK_NONE,
                        text};
        bool is_null = one.breakage == BREAK_NULL || one.breakage == BREAK_ABSENT;
        g_string_truncate(text, 0);
        if (is_null)
            append_null(&one);
        if (is_null || append_value(&one) || one.breakage)
            g_string_append_printf(text, " /* %s%s */", which->name,
                                   one.breakage ? ", INVALID" : "");
        source_item(self, i ? "," : "", text->str);
    }
    g_string_append_c(self->code, ')');
}

void source_override_lists(const source *self, const case_override *one, const char *open_names,
                           const char *open_values, const char *close) {
    source_line(self, 2, "%s", open_names);
    for (guint i = 0; i < one->names->len; i++)
        source_item(self, i ? "," : "", phrase("\"%s\"", (char *)one->names->pdata[i]));
    g_string_append_printf(self->code, "%s,", close);
    source_line(self, 2, "%s", open_values);
    for (guint i = 0; i < one->values->len; i++)
        source_item(self, i ? "," : "", phrase("%zu", g_array_index(one->values, size_t, i)));
    g_string_append(self->code, close);
}

void source_expect_status(GHashTable *values, const blas_case *call) {
    int right[3] = {0};
    if (call->breakage)
        expected_statuses(call, right);
    if (right[0] == ANY_REFUSAL) {
        template_set(values, "status_wanted", "a refusal");
        template_set(values, "status_test", "status != 0");
        template_set(values, "any_refusal", "yes");
    } else if (right[1]) {
        template_set(values, "status_wanted", "%d or %d", right[0], right[1]);
        template_set(values, "status_test", "(status == %d || status == %d)", right[0], right[1]);
    } else {
        template_set(values, "status_wanted", "%d", right[0]);
        template_set(values, "status_test", "status == %d", right[0]);
    }
}
