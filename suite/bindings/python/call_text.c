#include "functions.h"

#include "storage.h"

#include <math.h>

static bool is_broken(const blas_case *call, const argument *which, break_kind how) {
    return call->breakage == how && call->broken == which;
}

/* People write whole numbers as ints. */
static void append_real(GString *text, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(digits, sizeof digits, value);
    if (!isfinite(value))
        g_string_append_printf(text, "float(\"%s\")", digits);
    else
        g_string_append(text, value == 0 && signbit(value) ? "-0.0" : digits);
}

static void append_scalar(GString *text, double complex value) {
    bool is_real = cimag(value) == 0;
    g_string_append(text, is_real ? "" : "complex(");
    append_real(text, creal(value));
    if (is_real)
        return;
    g_string_append(text, ", ");
    append_real(text, cimag(value));
    g_string_append_c(text, ')');
}

static void append_list(GString *text, const blas_case *call, const argument *which) {
    /* The length of the lists is the only way to give the count. */
    bool is_empty = call->breakage == BREAK_ZERO && call->broken->parameter->kind == BATCH_COUNT;
    size_t items = is_empty ? 0 : is_broken(call, which, BREAK_SHORT) ? 1 : case_batches(call);
    storage layout = storage_of(call, which->operand);
    g_string_append_c(text, '[');
    for (size_t i = 0; i < items; i++) {
        g_string_append(text, i ? ", " : "");
        if (which->type == ARGUMENT_SCALARS)
            append_scalar(text, case_scalar(call, which->parameter->kind, i));
        else if (i == 0 && is_broken(call, which, BREAK_NEGATIVE))
            g_string_append(text, "-1");
        else
            g_string_append_printf(text, "%zu",
                                   i == 0 && is_broken(call, which, BREAK_WRAP)
                                       ? SIZE_MAX
                                       : storage_item_offset(&layout, i));
    }
    g_string_append_c(text, ']');
}

/* A slice of a larger matrix, or a matrix in Fortran's order, is an array with these strides. */
static void append_strided(GString *text, const blas_case *call, const storage *layout) {
    const precision *type = call->function->precision;
    size_t size = type->components * type->component_size;
    size_t along = layout->minimum_step, lines = (layout->extent - 1) / layout->step + 1;
    bool by_rows = layout->row_major;
    const char *name = layout->parameter->name;
    g_string_append_printf(text,
                           "Array(queue, (%zu, %zu), %s_flat.dtype, data=%s_flat.base_data, "
                           "offset=%zu, strides=(%zu, %zu))",
                           by_rows ? lines : along, by_rows ? along : lines, name, name,
                           call->arrays == ARRAYS_VIEWS ? layout->offset * size : 0,
                           by_rows ? layout->step * size : size,
                           by_rows ? size : layout->step * size);
}

/* An array has the matrix's own shape where the buffer allows it. */
static void append_array(GString *text, const blas_case *call, size_t operand) {
    storage layout = storage_of(call, operand);
    parameter_kind kind = layout.parameter->kind;
    bool is_matrix = kind == MATRIX || kind == BANDED, is_view = call->arrays == ARRAYS_VIEWS;
    if (is_matrix && (is_view || call->arrays == ARRAYS_FORTRAN)) {
        append_strided(text, call, &layout);
        return;
    }
    bool is_whole = kind == MATRIX && layout.offset == 0 && layout.items == 1 &&
                    layout.step == layout.minimum_step && !call->breakage;
    g_string_append_printf(text, "%s_flat", layout.parameter->name);
    if (is_view || is_whole)
        g_string_append_printf(text, "[%zu:%zu", layout.offset, layout.offset + layout.extent);
    if (is_view && kind == VECTOR && layout.step > 1)
        g_string_append_printf(text, ":%zu", layout.step);
    g_string_append(text, is_view || is_whole ? "]" : "");
    if (is_whole)
        g_string_append_printf(text, ".reshape(%zu, %zu)", layout.rows, layout.columns);
    else if (python_dimensions(call, operand) == 2)
        g_string_append(text, ".reshape(1, -1)");
}

static bool has_own_result(const blas_case *call, const argument *which) {
    return call->result && which->parameter == case_single_result(call->function);
}

static void append_value(GString *text, const blas_case *call, const argument *which) {
    if (is_broken(call, which, BREAK_ABSENT))
        g_string_append(text, "None");
    else if (which->type == ARGUMENT_QUEUE)
        g_string_append(text, "queue");
    else if (which->type == ARGUMENT_BUFFER && has_own_result(call, which))
        g_string_append(text, "result");
    else if (which->type == ARGUMENT_BUFFER)
        append_array(text, call, which->operand);
    else if (which->type == ARGUMENT_OPTION)
        g_string_append(text, case_value(call, which) ? "True" : "False");
    else if (which->type == ARGUMENT_SCALAR)
        append_scalar(text, case_scalar(call, which->parameter->kind, 0));
    else if (which->type != ARGUMENT_SIZE)
        append_list(text, call, which);
    else if (is_broken(call, which, BREAK_NEGATIVE))
        g_string_append(text, "-1");
    else
        g_string_append_printf(text, "%zu", (size_t)case_passed_broken(call, which));
}

/* What an argument is if it is left out; NULL if it must be given. */
static const char *default_of(const argument *which) {
    if (which->type == ARGUMENT_OPTION)
        return "False";
    if (which->type == ARGUMENT_SCALAR)
        return which->parameter->kind == ALPHA ? "1" : "0";
    if (which->type == ARGUMENT_SIZE && which->part == PART_OFFSET)
        return "0";
    return which->part == PART_STEP && which->parameter->kind == VECTOR ? "1" : NULL;
}

/* A view carries its offset and increment itself. Defaults are left out, so that they are tested.
 */
static void append_keyword(GString *text, const blas_case *call, const argument *which) {
    const char *keyword = python_keyword(call->function, which), *usual = default_of(which);
    bool is_placement = usual && (which->part == PART_OFFSET || which->part == PART_STEP);
    if (!keyword || (is_placement && (call->arrays == ARRAYS_VIEWS || has_own_result(call, which))))
        return;
    g_autoptr(GString) value = g_string_new(NULL);
    append_value(value, call, which);
    if (g_strcmp0(value->str, usual) != 0)
        g_string_append_printf(text, "    %s=%s,\n", keyword, value->str);
    /* pyclblast asks for the leading dimension of a packed matrix, which has none. */
    if (which->type == ARGUMENT_BUFFER && which->parameter->kind == PACKED)
        g_string_append_printf(text, "    %s_ld=%zu,\n", keyword, call->setting[SIZE_N]);
}

/* The number in an array of another type goes to where the usual call leaves it. */
static void append_result_copy(GString *text, const blas_case *call) {
    const parameter *single = case_single_result(call->function);
    size_t offset = storage_of(call, 0).offset;
    if (single->kind == INDEX)
        g_string_append(text, "# The highest of its 32 bits says that the index has more.\n"
                              "index = abs(int(result.get()[0, 0]))\n");
    g_string_append_printf(text, "%s_flat[%zu:%zu].set(numpy.array([%s], %s_flat.dtype))\n",
                           single->name, offset, offset + 1,
                           single->kind == INDEX ? "index % 2**32 | (index >= 2**32) << 31"
                                                 : "result.get()[0, 0]",
                           single->name);
}

char *python_call_text(const blas_case *call) {
    const function *called = call->function;
    GString *text = g_string_new(NULL);
    if (call->result)
        g_string_append_printf(text,
                               "# Like any new array, this one holds whatever was there before.\n"
                               "result = Array(queue, (1, 1), numpy.%s)\n"
                               "result.set(numpy.full(result.nbytes, 0x55, numpy.uint8)"
                               ".view(result.dtype).reshape(1, 1))\n",
                               result_words[call->result]);
    g_string_append_printf(text, "event = pyclblast.%s(\n", python_function(called));
    for (size_t i = 0; i < called->argument_count; i++)
        append_keyword(text, call, &called->arguments[i]);
    g_string_append(text, ")\n");
    if (call->result)
        append_result_copy(text, call);
    return g_string_free(text, false);
}

/* Case text allows only letters, digits and '_' in these names, but they are escaped all the same.
 */
char *python_override_text(const char *kernel, size_t precision_code, const char *const *names,
                           const size_t *values, size_t count) {
    g_autofree char *quoted = g_strescape(kernel, NULL);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "pyclblast.override_parameters(device, \"%s\", %zu, {", quoted,
                    precision_code);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_strescape(names[i], NULL);
        g_string_append_printf(text, "%s\"%s\": %zu", i ? ", " : "", name, values[i]);
    }
    g_string_append(text, "})\n");
    return g_string_free(text, false);
}
