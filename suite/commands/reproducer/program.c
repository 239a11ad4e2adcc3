#include "source.h"

#include "bounds.h"
#include "case_text.h"
#include "compaction.h"
#include "element.h"
#include "judge.h"
#include "language.h"
#include "process.h"

#define LANGUAGE_ROW(id, name, folder) [BINDING_##id] = &name##_language,
static const language *const languages[BINDING_COUNT] = {BINDINGS(LANGUAGE_ROW)};

static bool has_far_operand(const blas_case *call) {
    bool is_far = false;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        g_autoptr(GArray) stretches = compaction_stretches(call, i, 0);
        is_far |= stretches != NULL;
    }
    return is_far;
}

/* NULL if a program can make the call through this binding. */
static const char *obstacle(binding_id through, const blas_case *call) {
    const language *in = languages[through];
    const char *reason = binding_cannot_express(bindings[through], call);
    g_autoptr(GPtrArray) overrides = case_overrides(call);
    if (!reason && overrides->len && !in->override)
        reason = "this API has no way to apply kernel parameters";
    if (!reason && has_far_operand(call) && !in->can_spread)
        reason = "a program in this language cannot place operands so far apart";
    return reason || !in->cannot_express ? reason : in->cannot_express(call);
}

static bool check_binding(const blas_case *call, binding_id through, GError **error) {
    if (!obstacle(through, call))
        return true;
    FOR_EACH_BINDING (other)
        if (!obstacle(other, call) && binding_is_on_host(other) == binding_is_on_host(through))
            return fail(error, "%s; use%s --emit %s", obstacle(through, call),
                        binding_is_on_host(other) ? phrase(" --binding %s", binding_words[other])
                                                  : "",
                        bindings[other]->language);
    return fail(error, "%s", obstacle(through, call));
}

static bool check_sizes(const blas_case *call, binding_id through, GError **error) {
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
           !binding_can(bindings[through], CAN_QUEUES) ||
           storage_of(call, call->broken->operand).length > 1 ||
           fail(error, "%s would be empty, and OpenCL has no empty buffers", call->broken->name);
}

static void describe_numbers(GHashTable *values, const precision *type) {
    bool wide = type->component_size == sizeof(double), half = type->id == PRECISION_H;
    template_set(values, "real", "%s", type->component_c_type);
    template_set(values, "fp_config",
                 wide   ? "CL_DEVICE_DOUBLE_FP_CONFIG"
                 : half ? "CL_DEVICE_HALF_FP_CONFIG"
                        : "CL_DEVICE_SINGLE_FP_CONFIG");
    template_set(values, "bits", "%zu", 8 * type->component_size);
    template_set(values, "parts", "%zu", type->components);
    template_set(values, "digits", wide ? "17" : "9");
    template_set(values, "poison", wide ? "0x7FF4000000000000" : half ? "0x7D00" : "0x7FA00000");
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

static void choose_sections(GHashTable *values, const problem *task) {
    const blas_case *call = &task->call;
    bool computes = !call->breakage && !case_does_nothing(call),
         finds_index = task->reference->rule == RULE_POSITION;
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
        {"far", has_far_operand(call)},
        {"bare", computes && call->buffers == BUFFERS_BARE},
        {"hazard", call->breakage},
        {"unimplemented", call->function->routine->unimplemented},
        {"define", call->define != NULL},
        {"event", computes && call->event != EVENT_NULL},
        {"held", computes && call->event == EVENT_HELD},
        {"profiled", computes && call->event == EVENT_PROFILED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (sections[i].wanted)
            template_set(values, sections[i].name, "yes");
}

static void write_call(const source *self) {
    self->in->call(self, self->problem->call.function);
}

static void set_code(GHashTable *values, const char *name, source from,
                     void (*write)(const source *)) {
    g_autoptr(GString) code = from.code = g_string_new(NULL);
    write(&from);
    template_set(values, name, "%s", code->str);
}

/* An array on the host that is no longer than it need be has nothing around it to watch. */
static size_t guard_size(const blas_case *call, binding_id through) {
    bool is_bare = call->buffers == BUFFERS_BARE ||
                   (call->buffers == BUFFERS_TIGHT && !binding_can(bindings[through], CAN_QUEUES));
    return is_bare && !call->breakage ? 0 : SOURCE_GUARD_BYTES;
}

const char *source_quoted(const char *path) {
    g_autoptr(GString) word = g_string_new(NULL);
    shell_append_word(process_shell(), word, path);
    g_string_replace(word, "*/", "*''/", 0);
    g_string_replace(word, "/*", "/''*", 0);
    return g_intern_string(word->str);
}

static void describe_library(GHashTable *values, const json_t *host) {
    template_set(values, "library", host ? "the library" : "CLBlast");
    template_set(values, "Library", host ? "The library" : "CLBlast");
    if (!host)
        return;
    const char *file = channel_text(host, "library"), *variable = channel_text(host, "variable");
    template_set(values, "host", "yes");
    template_set(values, "library_file", "%s", source_quoted(file));
    template_set(values, "library_folder", "%s", source_quoted(interned(g_path_get_dirname(file))));
    template_set(values, "variable", "%s%s", text_or(variable, ""), variable ? " " : "");
}

/* An empty call has the data of its twin, and perhaps leaves it as it is. */
static problem *problem_of_program(const blas_case *call, arithmetic device) {
    blas_case solved = case_without_empty(call);
    problem *task = problem_new(&solved, device, 1);
    bounds_set_tolerances(task);
    task->call = *call;
    return task;
}

static char *fill(const language *in, GHashTable *values) {
    g_autoptr(GString) whole = g_string_new(NULL);
    for (size_t i = 0; i < MOST_TEMPLATE_PARTS && in->parts[i]; i++)
        g_string_append(whole, (const char *)in->parts[i]);
    return template_fill(whole->str, values);
}

char *program_for(const blas_case *call, binding_id through, const char *device, bool preprocessed,
                  GError **error) {
    if (!check_binding(call, through, error) || !check_sizes(call, through, error))
        return NULL;
    /* The program may run anywhere, so its bounds allow all that OpenCL does. */
    arithmetic lenient = {.flushes_denormals = !needs_denormals(call),
                          .rounds_to_zero = call->function->precision->id == PRECISION_H};
    bool on_host = binding_is_on_host(through);
    g_autoptr(json_t) host = on_host ? json_loads(device, 0, NULL) : NULL;
    g_autoptr(problem) task =
        problem_of_program(call, on_host ? (arithmetic){.on_host = true} : lenient);
    source empty = {languages[through], task, guard_size(call, through), .host = host};
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autofree char *text = case_format(call);
    template_set(values, "case", "%s", text);
    template_set(values, "device", "%s", device);
    describe_library(values, host);
    g_autofree char *options = case_build_options(call->define);
    template_set(values, "build_options", "%s", text_or(options, ""));
    if (preprocessed)
        template_set(values, "preprocessed", "yes");
    template_set(values, "guard", "%zu", empty.guard_size);
    template_set(values, "queue_properties",
                 call->event == EVENT_OUT_OF_ORDER ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"
                 : call->event == EVENT_PROFILED   ? "CL_QUEUE_PROFILING_ENABLE"
                                                   : "0");
    describe_numbers(values, task->precision);
    choose_sections(values, task);
    empty.in->describe(values, &empty);
    set_code(values, "setup", empty, source_setup);
    set_code(values, "call", empty, write_call);
    set_code(values, "checks", empty, source_checks);
    return fill(empty.in, values);
}
