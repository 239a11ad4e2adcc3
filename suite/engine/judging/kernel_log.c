#include "kernel_log.h"

#include "generators.h"

#include <math.h>

enum { IS_ZERO, IS_ONE, IS_MINUS_ONE, IS_TINY, IS_HUGE, IS_COMPLEX, IS_OTHER, SCALAR_CLASSES };
static const char *const class_words[] = {"0", "1", "-1", "tiny", "huge", "complex", "other"};

/* A set of kinds has a bit for each kind of data, then for each class of alpha, then of beta. */
G_STATIC_ASSERT(DATA_KIND_COUNT + 2 * SCALAR_CLASSES <= 32);

static guint scalar_bit(const argument *field, int class) {
    return 1U << (DATA_KIND_COUNT + (field->parameter->kind == BETA ? SCALAR_CLASSES : 0) + class);
}

static bool is_alpha_or_beta(const argument *field) {
    return field->part == PART_SCALAR &&
           (field->parameter->kind == ALPHA || field->parameter->kind == BETA);
}

static int class_of(double complex value, const precision *type) {
    double far = ldexp(1, special_extreme_exponent(type) / 3);
    return value == 0                ? IS_ZERO
           : value == 1              ? IS_ONE
           : value == -1             ? IS_MINUS_ONE
           : cabs(value) < 0.5 / far ? IS_TINY
           : cabs(value) > 2 * far   ? IS_HUGE
           : cimag(value) != 0       ? IS_COMPLEX
                                     : IS_OTHER;
}

static guint kinds_of(const blas_case *call) {
    guint kinds = 1U << call->data;
    FOR_EACH_FIELD (field, call->function)
        if (is_alpha_or_beta(field))
            kinds |= scalar_bit(field, class_of(case_scalar(call, field->parameter->kind, 0),
                                                call->function->precision));
    return kinds;
}

static bool data_applies(const function *called, data_kind data) {
    blas_case call = case_smallest(called);
    call.data = data;
    if (data == DATA_PROPORTIONAL)
        return data_ranks_complex(&(case_builder){.function = called});
    if (data == DATA_UNREAD)
        return routine_parameter(called->routine, ALPHA);
    for (size_t i = 0; i < called->operand_count; i++)
        if (case_has_special_data(&call, i) &&
            (data != DATA_ZERO_COLUMNS ||
             (called->operands[i]->kind != VECTOR && called->operands[i]->kind != ARRAY)))
            return true;
    return !data_is_special(data);
}

static guint possible_kinds(const function *called) {
    guint kinds = 0;
    for (data_kind data = 0; data < DATA_KIND_COUNT; data++)
        kinds |= (guint)data_applies(called, data) << data;
    FOR_EACH_FIELD (field, called)
        for (int class = 0; is_alpha_or_beta(field) && class < SCALAR_CLASSES; class ++)
            if (class != IS_COMPLEX || function_scalar_components(called, field) == 2)
                kinds |= scalar_bit(field, class);
    return kinds;
}

typedef struct {
    const function *called;
    guint kinds;
} meeting;

GHashTable *kernel_log_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void kernel_log_add(GHashTable *self, const blas_case *call, const char *kernels) {
    g_auto(GStrv) names = names_split(kernels, ",");
    guint kinds = kinds_of(call);
    for (char **name = names; *name; name++) {
        g_autofree char *key = g_strjoin(" ", call->function->name, *name, NULL);
        meeting *met = g_hash_table_lookup(self, key);
        if (!met) {
            met = NEW(meeting, .called = call->function);
            g_hash_table_insert(self, g_steal_pointer(&key), met);
        }
        met->kinds |= kinds;
    }
}

void kernel_log_report(GHashTable *self, suite_result *suite) {
    g_autofree char *data = g_strjoinv(",", (char **)data_words);
    g_autoptr(GString) kinds = g_string_new(data);
    for (int i = 0; i < 2 * SCALAR_CLASSES; i++)
        g_string_append_printf(kinds, ",%s=%s", i < SCALAR_CLASSES ? "alpha" : "beta",
                               class_words[i % SCALAR_CLASSES]);
    g_autoptr(GList) keys = names_sorted_keys(self);
    suite_add_property(suite, PROPERTY_KERNEL_KINDS, keys ? kinds->str : NULL);
    for (const GList *key = keys; key; key = key->next) {
        const meeting *met = g_hash_table_lookup(self, key->data);
        suite_add_property(
            suite, PROPERTY_KERNEL_MET,
            phrase("%s %x %x", (char *)key->data, met->kinds, possible_kinds(met->called)));
    }
}
