/* Standalone programs in Python. The call is the very text that the worker runs. */
#include "language.h"

#include "expected_status.h"
#include "functions.h"
#include "program_in_python.h"

#include <clblast_c.h>

#define NAMED(status)                                                                              \
    { status, #status }
#define OF_MATRIX(M) NAMED(CLBlastInvalidLeadDim##M), NAMED(CLBlastInsufficientMemory##M)
#define OF_VECTOR(V) NAMED(CLBlastInvalidIncrement##V), NAMED(CLBlastInsufficientMemory##V)

/* pyclblast gives a status by its name. NULL for one that no call in Python can be refused with. */
static const char *status_name(int status) {
    static const struct {
        int status;
        const char *name;
    } names[] = {NAMED(CLBlastInvalidDimension),
                 NAMED(CLBlastInvalidBatchCount),
                 NAMED(CLBlastInsufficientMemoryScalar),
                 OF_MATRIX(A),
                 OF_MATRIX(B),
                 OF_MATRIX(C),
                 OF_VECTOR(X),
                 OF_VECTOR(Y)};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].status == status)
            return names[i].name;
    return NULL;
}

static void add_lines(const source *self, int depth, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; **line; line++)
        source_line(self, depth, "%s", *line);
}

/* The statements follow "try:" on its line. */
static void call(const source *self, const function *called) {
    g_string_append(self->code, "  # the call, with each buffer as a flat array");
    for (size_t i = 0; i < called->operand_count; i++)
        source_line(self, 1, "%s_flat = %s.array(numpy.%s)", called->operands[i]->name,
                    called->operands[i]->name, python_dtype(called, i));
    g_autofree char *statements = python_call_text(&self->problem->call);
    add_lines(self, 1, statements);
}

static void override(const source *self, const case_override *one) {
    g_autofree char *statement = python_override_text(
        one->kernel, (size_t)self->problem->precision->code, (const char *const *)one->names->pdata,
        &g_array_index(one->values, size_t, 0), one->names->len);
    add_lines(self, 0, statement);
}

static void expect_exception(GHashTable *values, const blas_case *made) {
    int right[3] = {0};
    if (made->breakage && !case_argument_is_list(made, made->broken))
        expected_statuses(made, right);
    const char *name = status_name(right[0]);
    template_set(values, "status_wanted", "%s", name ? name : made->breakage ? "one" : "none");
    if (name)
        template_set(values, "status_test", "\"%s\" in raised", name);
    else
        template_set(values, "status_test", made->breakage ? "bool(raised)" : "not raised");
}

static void describe(GHashTable *values, const source *from) {
    const blas_case *made = &from->problem->call;
    const precision *type = made->function->precision;
    template_set(values, "python_fp_config", "%s_FP_CONFIG",
                 type->component_size == sizeof(double) ? "DOUBLE"
                 : type->id == PRECISION_H              ? "HALF"
                                                        : "SINGLE");
    template_set(values, "python_queue_properties",
                 made->event == EVENT_OUT_OF_ORDER
                     ? "cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE"
                 : made->event == EVENT_PROFILED ? "cl.command_queue_properties.PROFILING_ENABLE"
                                                 : "0");
    if (case_may_be_refused(made))
        template_set(values, "may_be_refused", "yes");
    expect_exception(values, made);
}

const language python_language = {
    .parts = {program_py_in},
    .depth = 1,
    .declare = "",
    .address_of = "",
    .null = "None",
    .end_of_statement = "",
    .comment = " # @items@",
    .after_long_number = "",
    .call = call,
    .override = override,
    .describe = describe,
};
