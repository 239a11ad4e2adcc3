#include "case_text.h"
#include "source.h"

#include <math.h>

typedef struct {
    const source *in;
    const blas_case *call;
    const argument *which;
    break_kind breakage; /* of this argument */
    GString *text;
} spelling;

static void append(const spelling *self, const char *c, const char *java) {
    g_string_append(self->text, source_pick(self->in, c, java));
}

static void append_real(const spelling *self, double value) {
    const precision *type = self->call->function->precision;
    append(self, type->id == PRECISION_H ? "TO_REAL(" : "", "");
    bool is_float = type->component_size == sizeof(float);
    if (isfinite(value)) {
        case_append_number(self->text, type, value);
        append(self, "", is_float ? "f" : fabs(value) > G_MAXINT32 ? "d" : "");
    } else {
        append(self, "", is_float ? "Float." : "Double.");
        append(self,
               isnan(value) ? "NAN"
               : value > 0  ? "INFINITY"
                            : "-INFINITY",
               isnan(value) ? "NaN"
               : value > 0  ? "POSITIVE_INFINITY"
                            : "NEGATIVE_INFINITY");
    }
    append(self, type->id == PRECISION_H ? ")" : "", "");
}

/* A complex number is a struct in C and two array elements in Java. */
static void append_scalars(const spelling *self) {
    const function *called = self->call->function;
    size_t parts = function_scalar_components(called, self->which);
    bool listed = self->which->type == ARGUMENT_SCALARS;
    size_t count =
        self->breakage == BREAK_SHORT ? 1 : parts * (listed ? case_batches(self->call) : 1);
    if (self->in->java && (listed || parts == 2))
        g_string_append_printf(self->text, "new %s[] {", called->precision->component_c_type);
    else if (listed || parts == 2)
        g_string_append_printf(self->text, listed ? "(%s[]){" : "(%s)", called->precision->c_type);
    for (size_t i = 0; i < count; i++) {
        double complex value = case_scalar(self->call, self->which->parameter->kind, i / parts);
        g_string_append(self->text, i ? ", " : "");
        append(self, parts == 2 && i % 2 == 0 ? "{{" : "", "");
        append_real(self, i % parts ? cimag(value) : creal(value));
        append(self, parts == 2 && i % 2 == 1 ? "}}" : "", "");
    }
    append(self, listed ? "}" : "", listed || parts == 2 ? "}" : "");
}

static void append_size(const spelling *self, size_t value, bool wraps) {
    if (wraps)
        append(self, "SIZE_MAX", "-1");
    else
        g_string_append_printf(self->text, "%zu%s", value,
                               self->in->java && value > G_MAXINT32 ? "L" : "");
}

static void append_offsets(const spelling *self) {
    storage layout = storage_of(self->call, self->which->operand);
    append(self, "(size_t[]){", "new long[] {");
    for (size_t i = 0; i < (self->breakage == BREAK_SHORT ? 1 : case_batches(self->call)); i++) {
        g_string_append(self->text, i ? ", " : "");
        append_size(self, storage_item_offset(&layout, i), i == 0 && self->breakage == BREAK_WRAP);
    }
    g_string_append_c(self->text, '}');
}

static void append_number(const spelling *self) {
    size_t value = self->breakage == BREAK_ZERO ? 0
                   : self->breakage == BREAK_SHORT
                       ? storage_of(self->call, self->which->operand).minimum_step - 1
                       : case_value(self->call, self->which);
    append_size(self, value, self->breakage == BREAK_WRAP || self->breakage == BREAK_NEGATIVE);
}

static void append_option(const spelling *self) {
    const option_type *type = parameter_option_type(self->which->parameter->kind);
    if (self->in->java)
        g_string_append_printf(self->text, "%s.", type->type);
    g_string_append(self->text, type->values[case_value(self->call, self->which)]);
}

/* Returns whether the value needs its name beside it. */
static bool append_value(const spelling *self) {
    const argument *which = self->which;
    bool wants_event = self->call->event && !self->call->breakage;
    switch (which->type) {
    case ARGUMENT_OPTION:
        append_option(self);
        return false;
    case ARGUMENT_SCALAR:
    case ARGUMENT_SCALARS:
        append_scalars(self);
        return true;
    case ARGUMENT_SIZES:
        append_offsets(self);
        return true;
    case ARGUMENT_BUFFER:
        g_string_append_printf(self->text, "%s.buffer",
                               which->part == PART_TEMPORARY ? "temp" : which->parameter->name);
        return false;
    case ARGUMENT_QUEUE:
        append(self, "&queue", "queue");
        return false;
    case ARGUMENT_EVENT:
        append(self, wants_event ? "&event" : "NULL", wants_event ? "event" : "null");
        return !wants_event;
    case ARGUMENT_SIZE_OUT:
        g_string_append(self->text, "temp_size");
        return false;
    default:
        append_number(self);
        return true;
    }
}

static void append_null(const spelling *self) {
    if (self->breakage == BREAK_ABSENT)
        append(self, "NULL", "null");
    else if (self->which->type == ARGUMENT_QUEUE)
        append(self, "&(cl_command_queue){NULL}", "new cl_command_queue()");
    else
        append(self, "NULL", "new cl_mem()");
}

void source_call(const source *self, const function *called) {
    const blas_case *call = &self->problem->call;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(self->code, "%s%s(", source_pick(self, "", "CLBlast."), called->symbol);
    source_line(self, 2, "%s", "");
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *which = &called->arguments[i];
        spelling one = {self, call, which, which == call->broken ? call->breakage : BREAK_NONE,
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
