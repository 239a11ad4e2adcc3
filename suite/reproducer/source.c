#include "source.h"

#include "case_text.h"

#include <math.h>
#include <string.h>

/* A string constant in Java holds 65,535 bytes, and a method's code as many. */
enum { LINE_WIDTH = 96, INDENT = 4, LINES_IN_A_STRING = 500 };

size_t source_guard_size(const blas_case *call) {
    return call->buffers == BUFFERS_BARE && !call->breakage ? 0 : SOURCE_GUARD_BYTES;
}

bool source_has_demands(const problem *task) {
    bool has_demands = task->infinity.value != 0;
    for (size_t i = 0; i < task->operand_count; i++)
        has_demands |= task->operands[i].demands != NULL;
    return has_demands;
}

/* How a list spells the numbers that have no digits, and -0; NULL for any other. */
static const char *special_spelling(const source *self, double number) {
    if (isinf(number))
        return number > 0 ? source_pick(self, "INFINITY", "Infinity")
                          : source_pick(self, "-INFINITY", "-Infinity");
    if (number == 0 && signbit(number) && self->problem->call.data == DATA_NEGATIVE_ZERO)
        return "-0.0";
    return isnan(number) ? "_" : NULL;
}

void source_line(const source *self, int depth, const char *format, ...) {
    g_string_append_printf(self->code, "%s%*s", self->code->len ? "\n" : "",
                           INDENT * (depth + 1 + self->java), "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(self->code, format, arguments);
    va_end(arguments);
}

static bool fits_on_line(const source *self, const char *item) {
    const char *newline = memrchr(self->code->str, '\n', self->code->len);
    return strlen(newline ? newline : self->code->str) + strlen(item) < LINE_WIDTH;
}

void source_item(const source *self, const char *separator, const char *item) {
    g_string_append(self->code, separator);
    if (!fits_on_line(self, item))
        source_line(self, 2, "%s", item);
    else
        g_string_append_printf(self->code, "%s%s", *separator ? " " : "", item);
}

void source_numbers(const source *self, const precision *type, const double *numbers,
                    size_t count) {
    g_autoptr(GString) number = g_string_new(NULL);
    g_string_append(self->code, source_pick(self, "(const double[]){", "numbers(\""));
    for (size_t i = 0, lines = 0; i < count; i++) {
        const char *special = special_spelling(self, numbers[i]);
        g_string_assign(number, special ? special : "");
        if (!special)
            case_append_number(number, type, numbers[i]);
        if (!self->java) {
            source_item(self, i ? "," : "", number->str);
        } else if (fits_on_line(self, number->str)) {
            g_string_append_printf(self->code, "%s%s", i ? " " : "", number->str);
        } else {
            g_string_append(self->code, ++lines % LINES_IN_A_STRING ? " \" +" : "\",");
            source_line(self, 2, "\"%s", number->str);
        }
    }
    g_string_append(self->code, source_pick(self, "}", "\")"));
}
