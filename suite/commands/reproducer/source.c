#include "source.h"

#include "language.h"

#include <math.h>
#include <string.h>

/* A string constant in Java holds 65,535 bytes, and a method's code as many. */
enum { LINE_WIDTH = 96, INDENT = 4, LINES_IN_A_STRING = 500 };

bool source_has_demands(const problem *task) {
    bool has_demands = task->infinity.value != 0;
    for (size_t i = 0; i < task->operand_count; i++)
        has_demands |= task->operands[i].demands != NULL;
    return has_demands;
}

/* How a list spells the numbers that have no digits, and -0; NULL for any other. */
static const char *special_spelling(const source *self, double number) {
    if (isinf(number) && self->in->open_numbers)
        return number > 0 ? "INFINITY" : "-INFINITY";
    if (isinf(number))
        return number > 0 ? "Infinity" : "-Infinity";
    if (number == 0 && signbit(number) && self->problem->call.data == DATA_NEGATIVE_ZERO)
        return "-0.0";
    return isnan(number) ? "_" : NULL;
}

void source_line(const source *self, int depth, const char *format, ...) {
    text_join(self->code, "\n", "%*s", INDENT * (depth + self->in->depth), "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(self->code, format, arguments);
    va_end(arguments);
}

static bool fits_on_line(const source *self, const char *item) {
    const char *newline = strrchr(self->code->str, '\n');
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
    bool as_array = self->in->open_numbers != NULL;
    g_string_append(self->code, as_array ? self->in->open_numbers : "numbers(\"");
    for (size_t i = 0, lines = 0; i < count; i++) {
        const char *special = special_spelling(self, numbers[i]);
        g_string_assign(number, special ? special : "");
        if (!special)
            case_append_number(number, type, numbers[i]);
        if (as_array) {
            source_item(self, i ? "," : "", number->str);
        } else if (fits_on_line(self, number->str)) {
            g_string_append_printf(self->code, "%s%s", i ? " " : "", number->str);
        } else {
            g_string_append(self->code, ++lines % LINES_IN_A_STRING ? " \" +" : "\",");
            source_line(self, 2, "\"%s", number->str);
        }
    }
    g_string_append(self->code, as_array ? self->in->close_numbers : "\")");
}

void source_append_pattern(GString *text, const char *pattern, const char *type,
                           const char *items) {
    g_autoptr(GString) filled = g_string_new(pattern);
    g_string_replace(filled, "@type@", type, 0);
    g_string_replace(filled, "@items@", items, 0);
    g_string_append(text, filled->str);
}
