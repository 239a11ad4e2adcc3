#include "program.h"

#include "binding.h"
#include "bounds.h"
#include "case_text.h"
#include "compaction.h"
#include "element.h"
#include "expected_status.h"
#include "judge.h"
#include "source.h"
#include "template.h"
#include "templates.h"

static bool check_expressible(const blas_case *call, bool java, GError **error) {
    if (!java && binding_cannot_express(bindings[BINDING_REFERENCE], call))
        return fail(error, "only Java can express this call; use --emit java");
    if (java && call->function->precision->id == PRECISION_H)
        return fail(error, "JOCLBlast has no half-precision methods; use --emit c");
    blas_case compact = compaction_of(call);
    size_t elements = 0;
    for (size_t i = 0; i < call->function->operand_count; i++)
        elements += storage_of(&compact, i).length;
    if (elements > PROGRAM_MOST_ELEMENTS)
        return fail(error,
                    "the program would list %zu elements, more than the limit of %d; `replay` "
                    "without --emit looks for a smaller case",
                    elements, PROGRAM_MOST_ELEMENTS);
    return call->breakage != BREAK_SHORT || call->broken->part != PART_BUFFER ||
           storage_of(call, call->broken->operand).length > 1 ||
           fail(error, "%s would be empty, and OpenCL has no empty buffers", call->broken->name);
}

static void describe_numbers(GHashTable *values, const precision *type, bool java) {
    bool wide = type->component_size == sizeof(double), half = type->id == PRECISION_H;
    template_set(values, "real", "%s", type->component_c_type);
    template_set(values, "Real", wide ? "Double" : "Float");
    template_set(values, "Bits", wide ? "Long" : "Int");
    template_set(values, "fp_config",
                 wide   ? "CL_DEVICE_DOUBLE_FP_CONFIG"
                 : half ? "CL_DEVICE_HALF_FP_CONFIG"
                        : "CL_DEVICE_SINGLE_FP_CONFIG");
    template_set(values, "cast", wide ? "" : "(float) ");
    template_set(values, "bits", "%zu", 8 * type->component_size);
    template_set(values, "parts", "%zu", type->components);
    template_set(values, "digits", wide ? "17" : "9");
    template_set(values, "poison", "%s%s",
                 wide   ? "0x7FF4000000000000"
                 : half ? "0x7D00"
                        : "0x7FA00000",
                 wide && java ? "L" : "");
}

static bool is_denormal(const precision *type, double complex scalar) {
    return scalar != 0 && element_magnitude(scalar) < ldexp(1, precision_min_exponent(type));
}

/* Such a case shows nothing on a device that flushes denormals. */
static bool needs_denormals(const blas_case *call) {
    const precision *type = call->function->precision;
    return call->data == DATA_DENORMAL || is_denormal(type, call->alpha) ||
           is_denormal(type, call->beta);
}

static bool has_far_operand(const problem *task) {
    bool is_far = false;
    for (size_t i = 0; i < task->operand_count; i++)
        is_far |= task->operands[i].stretches != NULL;
    return is_far;
}

static void choose_sections(GHashTable *values, const problem *task) {
    const blas_case *call = &task->call;
    bool computes = !call->breakage, finds_index = task->reference->rule == RULE_POSITION;
    const struct {
        const char *name;
        bool wanted;
    } sections[] = {
        {"half", task->precision->id == PRECISION_H},
        {"writes", computes || call->function->size_query},
        {"values", computes && !finds_index},
        {"index", computes && finds_index},
        {"demands", source_has_demands(task)},
        {"signs", judge_minds_signs_of_zeros(task)},
        {"denormals", needs_denormals(call)},
        {"far", has_far_operand(task)},
        {"bare", computes && call->buffers == BUFFERS_BARE},
        {"hazard", !computes},
        {"unimplemented", call->function->routine->unimplemented},
        {"throwing", call->throwing},
        {"define", call->define != NULL},
        {"event", computes && call->event != EVENT_NULL},
        {"held", computes && call->event == EVENT_HELD},
        {"profiled", computes && call->event == EVENT_PROFILED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (sections[i].wanted)
            template_set(values, sections[i].name, "yes");
}

/* The exception with which JOCLBlast must answer, or NULL if it returns a status. */
static const char *exception_for(const blas_case *call) {
    if (call->breakage == BREAK_ABSENT)
        return "java.lang.NullPointerException";
    if (call->breakage == BREAK_SHORT &&
        (call->broken->part == PART_SCALAR || call->broken->type == ARGUMENT_SIZES))
        return "java.lang.";
    return call->breakage && call->throwing ? "org.jocl.CLException" : NULL;
}

static void expect_status(GHashTable *values, const blas_case *call, bool java) {
    const char *exception = java ? exception_for(call) : NULL;
    const char *returned = java ? "thrown.isEmpty() && " : "";
    int right[3] = {0};
    if (call->breakage && !exception)
        expected_statuses(call, right);
    if (exception) {
        template_set(values, "status_wanted", "%s%s", exception,
                     g_str_has_suffix(exception, ".") ? "*Exception" : "");
        template_set(values, "status_test", "thrown.startsWith(\"%s\")", exception);
    } else if (right[0] == ANY_REFUSAL) {
        template_set(values, "status_wanted", "a refusal");
        template_set(values, "status_test", "%sstatus != 0", java ? "!thrown.isEmpty() || " : "");
    } else if (right[1]) {
        template_set(values, "status_wanted", "%d or %d", right[0], right[1]);
        template_set(values, "status_test", "%s(status == %d || status == %d)", returned, right[0],
                     right[1]);
    } else {
        template_set(values, "status_wanted", "%d", right[0]);
        template_set(values, "status_test", "%sstatus == %d", returned, right[0]);
    }
}

static void write_call(const source *self) {
    source_call(self, self->problem->call.function);
}

static void set_code(GHashTable *values, const char *name, source from,
                     void (*write)(const source *)) {
    g_autoptr(GString) code = from.code = g_string_new(NULL);
    write(&from);
    template_set(values, name, "%s", code->str);
}

char *program_for(const blas_case *call, bool java, const char *device, GError **error) {
    if (!check_expressible(call, java, error))
        return NULL;
    /* The program may run anywhere, so its bounds allow all that OpenCL does. */
    arithmetic lenient = {.flushes_denormals = !needs_denormals(call),
                          .rounds_to_zero = call->function->precision->id == PRECISION_H};
    g_autoptr(problem) task = problem_new(call, lenient, 1);
    bounds_set_tolerances(task);
    g_autoptr(GHashTable) values = template_values_new();
    g_autofree char *text = case_format(call);
    template_set(values, "case", "%s", text);
    template_set(values, "device", "%s", device);
    template_set(values, "macro", "%s", call->define ? call->define : "");
    template_set(values, "guard", "%zu", source_guard_size(call));
    template_set(values, "queue_properties",
                 call->event == EVENT_OUT_OF_ORDER ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"
                 : call->event == EVENT_PROFILED   ? "CL_QUEUE_PROFILING_ENABLE"
                                                   : "0");
    describe_numbers(values, task->precision, java);
    choose_sections(values, task);
    expect_status(values, call, java);
    set_code(values, "setup", (source){java, task}, source_setup);
    set_code(values, "call", (source){java, task}, write_call);
    set_code(values, "checks", (source){java, task}, source_checks);
    return template_fill((const char *)(java ? program_java_in : program_c_in), values);
}
