#include "case_facts.h"

#include "case_text.h"
#include "kernel_names.h"
#include "storage.h"
#include "wording.h"

#include <math.h>
#include <string.h>

static const char *const switch_words[] = {"off", "on", NULL};
static const char *const path_words[] = {"direct", "tiled", NULL};

void case_facts_clear(case_facts *self) {
    g_clear_pointer(&self->of_call, g_hash_table_unref);
    g_clear_pointer(&self->of_parameters, g_hash_table_unref);
}

static GHashTable *no_facts(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static const function *function_of(const case_facts *self) {
    return self->call ? self->call->function : self->function;
}

/* The value of the last NAME=VALUE with that name in the text. */
static char *value_in(const char *text, const char *name) {
    static const char separators[] = " ,;:";
    size_t length = strlen(name);
    const char *value = NULL;
    for (const char *pair = text; pair && *pair; pair += strspn(pair, separators)) {
        if (g_ascii_strncasecmp(pair, name, length) == 0 && pair[length] == '=')
            value = pair + length + 1;
        pair += strcspn(pair, separators);
    }
    return value ? g_strndup(value, strcspn(value, separators)) : NULL;
}

static char *own_value(const case_facts *self, const char *name) {
    g_autoptr(GPtrArray) sets = device_parameters_for(self->own, function_of(self));
    for (guint i = 0; i < sets->len; i++) {
        const tuning_set *set = sets->pdata[i];
        for (size_t j = 0; set->kernel->tunables[j].name; j++)
            if (g_ascii_strcasecmp(set->kernel->tunables[j].name, name) == 0)
                return g_strdup_printf("%zu", set->values[j]);
    }
    return NULL;
}

static const char *kernel_parameter(case_facts *self, const char *name) {
    if (!self->of_parameters)
        self->of_parameters = no_facts();
    char *value = NULL;
    if (g_hash_table_lookup_extended(self->of_parameters, name, NULL, (void **)&value))
        return value;
    if (self->call)
        value = value_in(self->call->tuning, name);
    if (!value && self->result)
        value = value_in(self->result->parameters, name);
    if (!value && self->own && function_of(self))
        value = own_value(self, name);
    g_hash_table_insert(self->of_parameters, g_strdup(name), value);
    return value;
}

static const char *gemm_path(case_facts *self) {
    /* TRSM solves in blocks of this size, and makes a product with each. */
    enum { SOLVED_BLOCK = 16 };
    const blas_case *call = self->call;
    const routine *row = call->function->routine;
    const char *threshold = routine_runs_kernel(row, "GemmRoutine")
                                ? kernel_parameter(self, "xgemm_min_indirect_size")
                                : NULL;
    if (!threshold)
        return NULL;
    size_t k =
        routine_runs_kernel(row, "Invert") ? MIN(row->terms(call), SOLVED_BLOCK) : row->terms(call);
    double work = (double)call->setting[SIZE_M] * (double)call->setting[SIZE_N] * (double)k;
    return path_words[work >= pow(g_ascii_strtod(threshold, NULL), 3)];
}

/* Whether some operand's last element lies before the end of its last line or increment. */
static bool has_gaps(const blas_case *call) {
    for (size_t i = 0; i < call->function->operand_count; i++)
        if (call->placement[i].step_excess || call->function->operands[i]->kind == BANDED)
            return true;
    return false;
}

static void add_fact(const char *name, const char *value, G_GNUC_UNUSED bool is_default,
                     void *facts) {
    g_hash_table_insert(facts, g_ascii_strdown(name, -1), g_strdup(value));
}

static GHashTable *facts_of(const blas_case *call) {
    GHashTable *facts = no_facts();
    case_visit(call, add_fact, facts);
    add_fact("zero_size", switch_words[call->empty != 0], false, facts);
    add_fact("negative_inc", switch_words[call->reversed != 0], false, facts);
    add_fact("gaps", switch_words[has_gaps(call)], false, facts);
    g_hash_table_insert(facts, g_strdup("last_index"),
                        g_strdup_printf("%zu", storage_last_index(call)));
    return facts;
}

static void *collect_tunables(G_GNUC_UNUSED void *unused) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_KERNEL (kernel)
        for (const tunable *each = kernel->tunables; each->name; each++)
            g_hash_table_add(names, g_ascii_strdown(each->name, -1));
    return names;
}

const char *case_facts_get(case_facts *self, const char *name) {
    static GOnce tunables = G_ONCE_INIT;
    if (g_hash_table_contains(g_once(&tunables, collect_tunables, NULL), name))
        return kernel_parameter(self, name);
    if (g_str_equal(name, "kernel"))
        return self->result ? self->result->kernels : NULL;
    if (g_str_equal(name, "precision"))
        return function_of(self) ? function_of(self)->precision->letter : NULL;
    if (!self->call)
        return NULL;
    if (g_str_equal(name, "gemm_path"))
        return self->own ? gemm_path(self) : NULL;
    /* Many conditions begin with this one. */
    if (g_str_equal(name, "data"))
        return data_words[self->call->data];
    if (!self->of_call)
        self->of_call = facts_of(self->call);
    return g_hash_table_lookup(self->of_call, name);
}

size_t case_facts_number(case_facts *self, const char *name) {
    const char *text = case_facts_get(self, name);
    return text ? g_ascii_strtoull(text, NULL, 10) : 0;
}

bool case_facts_launched(const case_facts *self, const char *kernel) {
    return self->result && comma_list_has(self->result->kernels, kernel);
}

static void *collect_vocabulary(G_GNUC_UNUSED void *unused) {
    static const char *letters[PRECISION_COUNT + 1];
    static const char *const any_text[] = {NULL};
    for (size_t i = 0; i < PRECISION_COUNT; i++)
        letters[i] = precisions[i].letter;
    const struct {
        const char *name, *const *words;
    } extras[] = {{"data", data_words},        {"buffers", buffer_words},
                  {"event", event_words},      {"break", break_words},
                  {"precision", letters},      {"exceptions", switch_words},
                  {"kernel", kernel_names},    {"tuning", any_text},
                  {"define", any_text},        {"data_in", any_text},
                  {"shared", any_text},        {"data_at", NULL},
                  {"gemm_path", path_words},   {"seed", NULL},
                  {"last_index", NULL},        {"arrays", array_words},
                  {"result", result_words},    {"gaps", switch_words},
                  {"zero_size", switch_words}, {"negative_inc", switch_words},
                  {"strict", switch_words},    {"threads", NULL}};
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(extras); i++)
        g_hash_table_insert(names, g_strdup(extras[i].name), (void *)extras[i].words);
    for (size_t i = 0; i < function_whole_table()->len; i++) {
        for (size_t j = 0; j < function_at(i)->field_count; j++) {
            const argument *field = &function_at(i)->fields[j];
            g_hash_table_insert(names, g_ascii_strdown(field->name, -1),
                                field->type == ARGUMENT_OPTION
                                    ? (void *)parameter_option_type(field->parameter->kind)->words
                                    : NULL);
        }
    }
    for (const kernel_family *kernel = kernel_families; kernel->name; kernel++)
        for (const tunable *each = kernel->tunables; each->name; each++)
            g_hash_table_insert(names, g_ascii_strdown(each->name, -1), NULL);
    return names;
}

GHashTable *case_facts_vocabulary(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, collect_vocabulary, NULL);
}
