#include "case_text.h"

#include "blas_words.h"

#include <string.h>

static bool parse_count(const char *name, const char *text, size_t most, size_t *count,
                        GError **error) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, most, &number, NULL))
        return fail(error, "%s must be a whole number from 0 to %zu, not '%s'", name, most, text);
    *count = number;
    return true;
}

static bool is_imaginary_unit(char letter) {
    return letter && strchr("iIjJ", letter);
}

/* A number, or the 1 that is left out before a final i. `end` is `text` if there is neither. */
static double read_factor(const char *text, const char **end) {
    const char *unsigned_part = text + (*text == '+' || *text == '-');
    if (is_imaginary_unit(*unsigned_part) && !unsigned_part[1]) {
        *end = unsigned_part;
        return *text == '-' ? -1 : 1;
    }
    return g_ascii_strtod(text, (char **)end);
}

static bool parse_scalar(blas_case *self, const argument *field, const char *text, GError **error) {
    const char *end = NULL;
    double real = read_factor(text, &end), imaginary = 0;
    bool valid = end != text;
    if (valid && (*end == '+' || *end == '-')) {
        imaginary = read_factor(end, &end);
        valid = is_imaginary_unit(*end++);
    } else if (is_imaginary_unit(*end)) {
        valid = true;
        imaginary = real;
        real = 0;
        end++;
    }
    if (!valid || *end)
        return fail(error, "%s must be a number such as -1, 0.75 or 2-3i, not '%s'", field->name,
                    text);
    if (imaginary != 0 && function_scalar_components(self->function, field) == 1)
        return fail(error, "%s of %s is real, but '%s' is not", field->name, self->function->name,
                    text);
    case_set_scalar(self, field, CMPLX(real, imaginary));
    return true;
}

static bool parse_number(blas_case *self, const argument *field, const char *text, GError **error) {
    bool reversed = *text == '-' && case_can_be_reversed(self->function, field);
    size_t *slot = case_slot(self, field);
    if (!parse_count(field->name, text + reversed, CASE_MAX_ELEMENTS, slot, error))
        return false;
    self->reversed |= (unsigned)reversed << field->operand;
    if (*slot == 0 && case_can_be_empty(field)) {
        self->empty |= 1U << field->parameter->kind;
        *slot = 1;
    }
    return true;
}

/* Steps and strides are stored as given here, and become excesses once the sizes are known. */
static bool parse_field(blas_case *self, const argument *field, const char *text, GError **error) {
    if (field->part == PART_SCALAR)
        return parse_scalar(self, field, text, error);
    if (field->type != ARGUMENT_OPTION)
        return parse_number(self, field, text, error);
    const char *const *words = parameter_option_type(field->parameter->kind)->words;
    int value = names_find(words, text);
    if (value < 0 && (value = blas_words_value(field->parameter->kind, text)) < 0)
        names_reject(field->name, words, text, error);
    *case_slot(self, field) = (size_t)value;
    return value >= 0;
}

static bool parse_break(blas_case *self, const char *text, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    int how = names_choose("way to break an argument", break_words, parts[0], error);
    if (how <= 0)
        return how == BREAK_NONE;
    self->breakage = (break_kind)how;
    const function *called = self->function;
    self->broken = parts[1] ? function_argument(called, parts[1]) : NULL;
    for (size_t i = 0; parts[1] && !self->broken && i < called->argument_count; i++)
        if (blas_words_name(&called->arguments[i], parts[1]))
            self->broken = &called->arguments[i];
    return self->broken || fail(error, "break=%s must end in ':' and an argument of %s", text,
                                self->function->name);
}

static bool parse_matching(const char *name, const char *pattern, const char *example,
                           const char *text, const char **value, GError **error) {
    if (g_ascii_strcasecmp(text, "none") == 0)
        return true;
    if (!g_regex_match_simple(pattern, text, 0, 0))
        return fail(error, "%s must look like %s, not '%s'", name, example, text);
    *value = g_intern_string(text);
    return true;
}

static int choose_operand(const function *called, const char *name, GError **error) {
    const char *names[MAX_OPERANDS + 1] = {NULL};
    for (size_t i = 0; i < called->operand_count; i++)
        names[i] = called->operands[i]->name;
    return names_choose("operand", names, name, error);
}

static bool parse_data_in(blas_case *self, const char *text, GError **error) {
    if (g_ascii_strcasecmp(text, "all") == 0)
        return true;
    int operand = choose_operand(self->function, text, error);
    if (operand >= 0)
        self->data_in = self->function->operands[operand];
    return operand >= 0;
}

static bool parse_shared(blas_case *self, const char *text, GError **error) {
    if (g_ascii_strcasecmp(text, "none") == 0)
        return true;
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    for (char **name = names; *name; name++) {
        int operand = choose_operand(self->function, *name, error);
        if (operand < 0)
            return false;
        self->shared |= 1U << operand;
    }
    return true;
}

typedef enum {
    DATA,
    BUFFERS,
    EVENT,
    ARRAYS,
    RESULT,
    STRICT,
    EXCEPTIONS,
    DATA_IN,
    DATA_AT,
    SHARED,
    BREAK,
    TUNING,
    DEFINE,
    THREADS,
    SEED,
    EXTRA_COUNT
} extra;
static const char *const extra_names[] = {"data",   "buffers",    "event",   "arrays",  "result",
                                          "strict", "exceptions", "data_in", "data_at", "shared",
                                          "break",  "tuning",     "define",  "threads", "seed"};

#define OVERRIDE "[A-Za-z]+:[A-Za-z]\\w*=\\d{1,9}(,[A-Za-z]\\w*=\\d{1,9})*"

/* For those that are one of a list of words, `chosen` gets its position. */
static bool parse_extra(blas_case *self, extra which, const char *text, int *chosen,
                        GError **error) {
    static const char *const switch_words[] = {"off", "on", NULL};
    static const char *const *const words[] = {data_words,   buffer_words, event_words, array_words,
                                               result_words, switch_words, switch_words};
    size_t seed = 0;
    switch (which) {
    case DATA_IN:
        return parse_data_in(self, text, error);
    case DATA_AT:
        return parse_count("data_at", text, CASE_MAX_ELEMENTS, &self->data_at, error);
    case SHARED:
        return parse_shared(self, text, error);
    case BREAK:
        return parse_break(self, text, error);
    case TUNING:
        return parse_matching("tuning", "^" OVERRIDE "(;" OVERRIDE ")*$", "Xaxpy:VW=1,WGS=64,WPT=2",
                              text, &self->tuning, error);
    case DEFINE:
        return parse_matching("define", "^[A-Z][A-Z0-9_]*(,[A-Z][A-Z0-9_]*)*$", "USE_CL_MAD", text,
                              &self->define, error);
    case THREADS:
        return parse_count("threads", text, CASE_MOST_THREADS, &self->threads, error);
    case SEED:
        if (!parse_count("seed", text, UINT32_MAX, &seed, error))
            return false;
        self->seed = (uint32_t)seed;
        return true;
    default:
        chosen[which] = names_choose(extra_names[which], words[which], text, error);
        return chosen[which] >= 0;
    }
}

/* Its position in `names`, which begin with the function's fields; or -1. */
static int choose_argument(const function *called, const char *const *names, const char *word,
                           GError **error) {
    int position = names_find(names, word);
    for (size_t i = 0; position < 0 && i < called->field_count; i++)
        if (blas_words_name(&called->fields[i], word))
            position = (int)i;
    if (position >= 0)
        return position;
    /* Among short names, the nearest is seldom what was meant. */
    const char *nearest = names_nearest(names, word);
    g_autoptr(GString) fields = g_string_new(NULL);
    for (size_t i = 0; i < called->field_count; i++)
        text_join(fields, ", ", "%s", names[i]);
    fail_with(error, "%s has no argument '%.80s'%s Its arguments are %s", called->name, word,
              4 * names_distance(word, nearest) <= strlen(word)
                  ? phrase("; did you mean '%s'?", nearest)
                  : ".",
              fields->str);
    return -1;
}

static bool parse_pairs(blas_case *self, char **pairs, GError **error) {
    const function *called = self->function;
    size_t count = called->field_count;
    const char *names[MAX_ARGUMENTS + EXTRA_COUNT + 1] = {NULL};
    bool given[MAX_ARGUMENTS + EXTRA_COUNT] = {false};
    int chosen[EXTRA_COUNT] = {0};
    for (size_t i = 0; i < count + EXTRA_COUNT; i++)
        names[i] = i < count ? called->fields[i].name : extra_names[i - count];

    for (; *pairs; pairs++) {
        char *value = strchr(*pairs, '=');
        if (!value || !value[1])
            return fail(error, "expected NAME=VALUE, not '%s'", *pairs);
        *value++ = '\0';
        int position = choose_argument(called, names, *pairs, error);
        if (position < 0)
            return false;
        if (given[position])
            return fail(error, "%s is given twice", names[position]);
        given[position] = true;
        if (!((size_t)position < count
                  ? parse_field(self, &called->fields[position], value, error)
                  : parse_extra(self, (extra)((size_t)position - count), value, chosen, error)))
            return false;
    }

    self->data = (data_kind)chosen[DATA];
    self->buffers = (buffer_kind)chosen[BUFFERS];
    self->event = (event_kind)chosen[EVENT];
    self->arrays = (array_kind)chosen[ARRAYS];
    self->result = (size_t)chosen[RESULT];
    self->strict = chosen[STRICT];
    self->throwing = chosen[EXCEPTIONS];
    blas_case as_given = *self;
    for (size_t i = 0; i < called->operand_count; i++)
        self->placement[i].step_excess = self->placement[i].stride_excess = 0;
    /* Whether operands overlap is known only once all of their steps are. */
    self->shared = 0;
    if (!case_check(self, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const argument *field = &called->fields[i];
        if (given[i] && (field->part == PART_STEP || field->part == PART_STRIDE) &&
            !case_set_step(self, field, *case_slot(&as_given, field), error))
            return false;
    }
    self->shared = as_given.shared;
    return case_check(self, error);
}

/* As case_format writes it, which is what a worker reads all the time. */
static bool is_tidy(const char *text) {
    for (const char *at = text; *at; at++)
        if (*at == ' ' ? at == text || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1])
                       : !g_ascii_isalnum(*at) && !strchr("=_.+-,;:", *at))
            return false;
    return true;
}

/* Undoes what pasting does to a case: quotes around it, spaces around '=', unusual white space. */
static char *tidied(const char *text) {
    const GRegex *noise = ONCE(
        g_regex_new("(?:[\\s\\x{A0}\\x{FEFF}'\"`\\x{2018}-\\x{201D}]|\\\\\\r?\\n)+", 0, 0, NULL));
    const GRegex *spaced = ONCE(g_regex_new(" (?=[=,;:])|(?<=[=,;:]) ", 0, 0, NULL));
    g_autofree char *plain = g_regex_replace_literal(noise, text, -1, 0, " ", 0, NULL);
    return g_regex_replace_literal(spaced, plain, -1, 0, "", 0, NULL);
}

bool case_parse(const char *text, blas_case *self, GError **error) {
    if (strnlen(text, CASE_MAX_TEXT + 1) > CASE_MAX_TEXT)
        return fail(error, "the case is longer than the limit of %d bytes", CASE_MAX_TEXT);
    if (!g_utf8_validate(text, -1, NULL))
        return fail(error, "the case is not UTF-8 text");
    g_autofree char *plain = is_tidy(text) ? g_strdup(text) : tidied(text);
    g_auto(GStrv) words = names_split(plain, " ");
    if (!words[0])
        return fail(error, "the case is empty; it looks like 'saxpy n=4 alpha=2'");
    const function *called = function_find(words[0]);
    called = called ? called : blas_words_function(words[0]);
    if (!called && names_find(function_names(), words[0]) >= 0)
        return fail(error, "a case names one precision, as in sgemm or isamax, and '%s' does not",
                    words[0]);
    if (!called)
        return names_reject("routine", function_names(), words[0], error);
    if (!called->routine)
        return fail(error, "%s computes nothing, so it has no cases; replay a test id instead",
                    called->name);
    *self = case_smallest(called);
    return parse_pairs(self, words + 1, error);
}
