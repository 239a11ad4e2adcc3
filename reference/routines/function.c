#include "function.h"

#include <string.h>

static const function services[] = {
    {"CLBlastClearCache", "clearcache", "clearcache"},
    {"CLBlastFillCache", "fillcache", "fillcache", .arguments = {{"device", ARGUMENT_DEVICE}},
     .argument_count = 1},
    {"CLBlastOverrideParameters", "overrideparameters", "overrideparameters",
     .arguments = {{"device", ARGUMENT_DEVICE},
                   {"kernel_name", ARGUMENT_STRING},
                   {"precision", ARGUMENT_PRECISION},
                   {"num_parameters", ARGUMENT_SIZE},
                   {"parameters_names", ARGUMENT_STRINGS},
                   {"parameters_values", ARGUMENT_SIZES}},
     .argument_count = 6},
};

static GPtrArray *all_names;
static GArray of_clblast;

static function named(const char *pattern, const precision *type) {
    size_t marker = strcspn(pattern, "?#");
    const char *prefix = pattern[marker] == '#' ? type->norm_prefix : type->letter;
    const char *stem = pattern + marker + 1;
    const char *symbol = phrase("CLBlast%.*s%s%s", (int)marker, pattern, prefix, stem);
    return (function){symbol, interned(g_ascii_strdown(symbol + strlen("CLBlast"), -1)),
                      interned(g_ascii_strdown(stem, -1)), type};
}

static argument derived(const parameter *from, const char *suffix, argument_type type,
                        case_part part, size_t operand) {
    const char *name = interned(g_strconcat(parameter_name(from), suffix, NULL));
    return (argument){name, type, part, from, operand};
}

static void add_argument(function *self, argument added) {
    g_assert(self->argument_count < MAX_ARGUMENTS);
    self->arguments[self->argument_count++] = added;
}

static void add_field(function *self, argument added) {
    g_assert(self->field_count < MAX_ARGUMENTS);
    self->fields[self->field_count++] = added;
}

static void add_both(function *self, argument added) {
    add_argument(self, added);
    add_field(self, added);
}

static void add_operand(function *self, const parameter *from) {
    batching batches = self->routine->batching;
    size_t operand = self->operand_count++;
    self->operands[operand] = from;
    add_argument(self, derived(from, "_buffer", ARGUMENT_BUFFER, PART_BUFFER, operand));
    argument offset = derived(from, "_offset", ARGUMENT_SIZE, PART_OFFSET, operand);
    add_field(self, offset);
    add_argument(self, batches == BATCH_LISTED
                           ? derived(from, "_offsets", ARGUMENT_SIZES, PART_OFFSET, operand)
                           : offset);
    if (from->kind == VECTOR || from->kind == MATRIX || from->kind == BANDED)
        add_both(self, derived(from, from->kind == VECTOR ? "_inc" : "_ld", ARGUMENT_SIZE,
                               PART_STEP, operand));
    argument stride = derived(from, "_stride", ARGUMENT_SIZE, PART_STRIDE, operand);
    if (batches != SINGLE_CALL)
        add_field(self, stride);
    if (batches == BATCH_STRIDED)
        add_argument(self, stride);
}

static function computing(const routine *row, const precision *type) {
    function self = named(row->pattern, type);
    self.routine = row;
    self.family = text_or(row->family, self.family);
    for (const parameter *each = row->parameters; each->kind; each++) {
        if (parameter_is_operand(each->kind)) {
            add_operand(&self, each);
        } else if (parameter_is_scalar(each->kind)) {
            argument scalar = derived(each, "", ARGUMENT_SCALAR, PART_SCALAR, 0);
            add_field(&self, scalar);
            add_argument(&self, row->batching == BATCH_LISTED
                                    ? derived(each, "s", ARGUMENT_SCALARS, PART_SCALAR, 0)
                                    : scalar);
        } else {
            argument_type as = parameter_is_option(each->kind) ? ARGUMENT_OPTION : ARGUMENT_SIZE;
            add_both(&self, derived(each, "", as, PART_SETTING, 0));
        }
    }
    add_argument(&self, (argument){"queue", ARGUMENT_QUEUE});
    add_argument(&self, (argument){"event", ARGUMENT_EVENT});
    if (row->size_query)
        add_argument(&self, (argument){"temp_buffer", ARGUMENT_BUFFER, PART_TEMPORARY});
    return self;
}

/* A size query takes its routine's options, sizes and queue, and none of its data. */
static function size_query_of(const function *computes) {
    function self = named(computes->routine->size_query, computes->precision);
    for (size_t i = 0; i < computes->argument_count; i++) {
        argument_type type = computes->arguments[i].type;
        if (type == ARGUMENT_OPTION || type == ARGUMENT_SIZE || type == ARGUMENT_QUEUE)
            add_argument(&self, computes->arguments[i]);
    }
    add_argument(&self, (argument){"temp_buffer_size", ARGUMENT_SIZE_OUT});
    return self;
}

static GArray *build_table(void) {
    GArray *table = g_array_new(false, false, sizeof(function));
    for (const routine *row = routines; row < routines + routine_count; row++) {
        if (row->scope == ONLY_IN_BLAS && !of_clblast.len)
            of_clblast.len = g_array_append_vals(table, services, G_N_ELEMENTS(services))->len;
        for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++) {
            if (!strstr(row->precisions, type->letter))
                continue;
            function computes = computing(row, type);
            g_array_append_val(table, computes);
            if (row->size_query) {
                function query = size_query_of(&computes);
                g_array_append_val(table, query);
            }
        }
    }
    of_clblast.data = table->data;

    all_names = g_ptr_array_new();
    FOR_EACH (function, each, table) {
        if (each->routine && each->routine->size_query)
            each->size_query = each + 1;
        g_ptr_array_add(all_names, (char *)each->family);
        g_ptr_array_add(all_names, (char *)each->name);
    }
    g_ptr_array_add(all_names, NULL);
    return table;
}

const GArray *function_whole_table(void) {
    return ONCE(build_table());
}

const GArray *function_table(void) {
    function_whole_table();
    return &of_clblast;
}

bool function_is_in(const function *self, bool host_library) {
    if (!host_library)
        return !self->routine || self->routine->scope != ONLY_IN_BLAS;
    return self->routine && self->routine->scope != ONLY_IN_CLBLAST &&
           self->precision->id != PRECISION_H;
}

size_t function_count(void) {
    return function_table()->len;
}

const function *function_at(size_t position) {
    return &g_array_index(function_table(), function, position);
}

size_t function_position(const function *self) {
    return (size_t)(self - function_at(0));
}

const function *function_find(const char *name) {
    FOR_EACH (const function, each, function_whole_table())
        if (!g_ascii_strcasecmp(each->name, name) || !g_ascii_strcasecmp(each->symbol, name))
            return each;
    return NULL;
}

bool function_matches(const function *self, const char *pattern) {
    bool returns_index = self->routine && self->routine->pattern[0] == 'i';
    return names_glob(pattern, self->name) || names_glob(pattern, self->family) ||
           (!g_ascii_strncasecmp(pattern, "CLBlast", strlen("CLBlast")) &&
            names_glob(pattern, self->symbol)) ||
           (returns_index && g_ascii_tolower(*pattern) == 'i' &&
            names_glob(pattern + 1, self->family));
}

bool function_check_patterns(const char *const *patterns, GError **error) {
    for (; *patterns; patterns++) {
        bool known = false;
        FOR_EACH (const function, each, function_whole_table())
            known |= function_matches(each, *patterns);
        if (!known)
            return names_reject("routine", function_names(), *patterns, error);
    }
    return true;
}

const char *const *function_names(void) {
    function_table();
    return NAMES(all_names->pdata);
}

const argument *function_argument(const function *self, const char *name) {
    for (size_t i = 0; i < self->argument_count; i++)
        if (g_ascii_strcasecmp(self->arguments[i].name, name) == 0)
            return &self->arguments[i];
    return NULL;
}

const char *function_c_type(const function *self, const argument *which) {
    static const char *const fixed[] = {
        [ARGUMENT_SIZE] = "size_t",
        [ARGUMENT_BUFFER] = "cl_mem",
        [ARGUMENT_SIZES] = "size_t*",
        [ARGUMENT_SIZE_OUT] = "size_t*",
        [ARGUMENT_QUEUE] = "cl_command_queue*",
        [ARGUMENT_EVENT] = "cl_event*",
        [ARGUMENT_DEVICE] = "cl_device_id",
        [ARGUMENT_PRECISION] = "CLBlastPrecision",
        [ARGUMENT_STRING] = "char*",
        [ARGUMENT_STRINGS] = "char**",
    };
    switch (which->type) {
    case ARGUMENT_OPTION:
        return parameter_option_type(which->parameter->kind)->type;
    case ARGUMENT_SCALAR:
        return which->parameter->real ? self->precision->component_c_type : self->precision->c_type;
    case ARGUMENT_SCALARS:
        return interned(g_strconcat(self->precision->c_type, "*", NULL));
    default:
        return fixed[which->type];
    }
}

size_t function_scalar_components(const function *self, const argument *which) {
    return which->parameter->real ? 1 : self->precision->components;
}

char *function_signature(const function *self) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < self->argument_count; i++)
        g_string_append_printf(text, "%s%s %s", i ? ", " : "",
                               function_c_type(self, &self->arguments[i]), self->arguments[i].name);
    return g_string_free(text, false);
}

bool function_has_row(const char *symbol) {
    const function *found = function_find(symbol);
    return found && function_is_in(found, false) && g_str_equal(found->symbol, symbol);
}
