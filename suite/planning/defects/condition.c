#include "condition.h"

#include "names.h"

#include <math.h>
#include <string.h>

enum { MAX_CONDITION_BYTES = 2000 };

typedef enum {
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    BELOW,
    ABOVE,
    MULTIPLE,
    NOT_MULTIPLE,
    SHARES_FACTOR
} relation;
static const char *const relation_words[] = {
    "=", "!=", "<=", ">=", "<", ">", "multiple_of", "not_multiple_of", "shares_factor_with", NULL};

typedef struct {
    char *name;
    relation relation;
    GStrv values;
    bool starts_alternative;
} comparison;

struct condition {
    GArray *comparisons;
};

static bool is_number(const char *text) {
    char *end = NULL;
    return isfinite(g_ascii_strtod(text, &end)) && end != text && !*end;
}

/* A value may name another fact of the same kind, as in "MWG != NWG". */
static bool names_fact(const comparison *self, const char *lower_value) {
    void *words = NULL;
    return g_hash_table_lookup_extended(case_facts_vocabulary(), lower_value, NULL, &words) &&
           words == g_hash_table_lookup(case_facts_vocabulary(), self->name);
}

/* An override begins with the name of a tunable kernel and a colon. */
static bool check_tuning(const char *value, GError **error) {
    g_autofree char *name = g_strndup(value, strcspn(value, ":"));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (name[0] == '*' || names_glob(value, "none"))
        return true;
    FOR_EACH_KERNEL (kernel) {
        if (names_glob(name, kernel->name))
            return true;
        g_strv_builder_add(builder, kernel->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    return names_reject("tunable kernel", NAMES(names), name, error);
}

static bool check_value(const comparison *self, const char *value, GError **error) {
    const char *const *words = g_hash_table_lookup(case_facts_vocabulary(), self->name);
    g_autofree char *lower = g_ascii_strdown(value, -1);
    if (names_fact(self, lower))
        return true;
    if (g_str_equal(self->name, "tuning"))
        return check_tuning(value, error);
    if (!words)
        return is_number(value) ||
               (self->relation <= UNEQUAL &&
                g_regex_match_simple("^-?[\\d.]+[+-][\\d.]+i$", lower, 0, 0)) ||
               fail(error, "%s is compared with '%.40s', which is no number and no name of one",
                    self->name, value);
    if (words == break_words)
        lower[strcspn(lower, ":")] = '\0';
    for (const char *const *word = words; *word; word++)
        if (names_glob(lower, *word))
            return true;
    g_autofree char *what = g_strconcat("value of ", self->name, NULL);
    return !*words || names_reject(what, words, value, error);
}

/* A misspelt value would make '!=' or '>' hold for every case, and so excuse them all. */
static bool check_values(const comparison *self, GError **error) {
    if (self->relation > UNEQUAL && g_hash_table_lookup(case_facts_vocabulary(), self->name))
        return fail(error, "%s is no number, so only '=' and '!=' compare it", self->name);
    if (self->relation > UNEQUAL && self->values[1])
        return fail(error, "only '=' and '!=' take several values with '|' between them");
    for (char **value = self->values; *value; value++)
        if (!check_value(self, *value, error))
            return false;
    return true;
}

static void comparison_clear(void *pointer) {
    g_free(((comparison *)pointer)->name);
    g_strfreev(((comparison *)pointer)->values);
}

void condition_free(condition *self) {
    if (self)
        g_array_unref(self->comparisons);
    g_free(self);
}

static bool parse_words(condition *self, char **words, GError **error) {
    static const char *const joiners[] = {"and", "or", NULL};
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(case_facts_vocabulary(), NULL);
    for (int joiner = 1;; words += 4) {
        if (!words[0] || !words[1] || !words[2])
            return fail(error,
                        "a condition is comparisons such as 'n > 4', joined by 'and' and 'or'");
        int how = names_find(relation_words, strcmp(words[1], "==") == 0 ? "=" : words[1]);
        if (names_choose("name in a condition", names, words[0], error) < 0)
            return false;
        if (how < 0)
            return names_reject("comparison", relation_words, words[1], error);
        comparison added = {g_ascii_strdown(words[0], -1), (relation)how,
                            g_strsplit(words[2], "|", -1), joiner == 1};
        g_array_append_val(self->comparisons, added);
        if (!check_values(&added, error))
            return false;
        if (!words[3])
            return true;
        joiner = names_choose("word after a comparison", joiners, words[3], error);
        if (joiner < 0)
            return false;
    }
}

condition *condition_parse(const char *text, GError **error) {
    if (strlen(text) > MAX_CONDITION_BYTES) {
        fail_with(error, "a condition is longer than the limit of %d bytes", MAX_CONDITION_BYTES);
        return NULL;
    }
    g_autoptr(GRegex) signs = g_regex_new("\\s*(\\|)\\s*|([!<>=]+)", 0, 0, NULL);
    g_autoptr(GRegex) bars = g_regex_new(" \\| ", 0, 0, NULL);
    g_autofree char *unquoted = g_strdelimit(g_strdup(text), "'\"", ' ');
    g_autofree char *spaced = g_regex_replace(signs, unquoted, -1, 0, " \\1\\2 ", 0, NULL);
    g_autofree char *joined = g_regex_replace_literal(bars, spaced, -1, 0, "|", 0, NULL);
    g_auto(GStrv) words = names_split(joined, " \t\n");
    condition *self = g_new(condition, 1);
    self->comparisons = g_array_new(false, false, sizeof(comparison));
    g_array_set_clear_func(self->comparisons, comparison_clear);
    if (!parse_words(self, words, error))
        g_clear_pointer(&self, condition_free);
    return self;
}

/* NULL if the value names something that the facts lack. */
static const char *resolved(const comparison *self, const char *value, case_facts *facts) {
    g_autofree char *name = g_ascii_strdown(value, -1);
    return names_fact(self, name) ? case_facts_get(facts, name) : value;
}

static bool equal(const char *pattern, const char *fact) {
    return is_number(pattern) && is_number(fact)
               ? g_ascii_strtod(pattern, NULL) == g_ascii_strtod(fact, NULL)
               : names_glob(pattern, fact);
}

typedef enum { NO, UNKNOWN, YES } truth;

static truth truth_of(bool holds) {
    return holds ? YES : NO;
}

static truth any_equal(const comparison *self, const char *fact, case_facts *facts) {
    g_auto(GStrv) items = g_strsplit(fact, strcmp(self->name, "kernel") == 0 ? "," : " ", -1);
    truth found = NO;
    for (char **value = self->values; *value; value++) {
        const char *wanted = resolved(self, *value, facts);
        found = MAX(found, wanted ? NO : UNKNOWN);
        for (char **item = items; wanted && *item; item++)
            found = MAX(found, truth_of(equal(wanted, *item)));
    }
    return found;
}

static bool in_relation(double left, relation how, double right) {
    switch (how) {
    case AT_MOST:
        return left <= right;
    case AT_LEAST:
        return left >= right;
    case BELOW:
        return left < right;
    case ABOVE:
        return left > right;
    case SHARES_FACTOR:
        while (right >= 1) {
            double rest = fmod(left, right);
            left = right;
            right = rest;
        }
        return left > 1;
    default:
        return right != 0 && (fmod(left, right) == 0) == (how == MULTIPLE);
    }
}

static truth compares(const comparison *self, case_facts *facts) {
    const char *left = case_facts_get(facts, self->name);
    if (self->relation <= UNEQUAL) {
        truth equals = left ? any_equal(self, left, facts) : UNKNOWN;
        return self->relation == EQUAL ? equals : (truth)(YES - equals);
    }
    const char *right = resolved(self, self->values[0], facts);
    if (left && right)
        return truth_of(
            in_relation(g_ascii_strtod(left, NULL), self->relation, g_ascii_strtod(right, NULL)));
    /* Whatever a size is, it is a multiple of 1. */
    return self->relation == NOT_MULTIPLE && g_strcmp0(right, "1") == 0 ? NO : UNKNOWN;
}

static bool is_parameter(const char *name) {
    FOR_EACH_KERNEL (kernel)
        for (const tunable *each = kernel->tunables; each->name; each++)
            if (g_ascii_strcasecmp(each->name, name) == 0)
                return true;
    return false;
}

static bool is_about_parameters(const comparison *self) {
    bool found = is_parameter(self->name);
    for (char **value = self->values; *value; value++)
        found |= is_parameter(*value);
    return found;
}

/* What the case itself lacks, it will lack after its call too. */
static truth compares_before_call(const comparison *self, case_facts *facts) {
    static const char *const seen_later[] = {"kernel", "gemm_path", NULL};
    truth found = compares(self, facts);
    return found != UNKNOWN || g_strv_contains(seen_later, self->name) || is_about_parameters(self)
               ? found
               : NO;
}

static truth evaluate(const condition *self, case_facts *facts,
                      truth (*of_one)(const comparison *, case_facts *)) {
    truth earlier = NO, alternative = NO;
    for (guint i = 0; i < self->comparisons->len; i++) {
        const comparison *each = &g_array_index(self->comparisons, comparison, i);
        if (each->starts_alternative) {
            earlier = MAX(earlier, alternative);
            alternative = YES;
        }
        truth next = alternative == NO ? NO : of_one(each, facts);
        alternative = MIN(alternative, next);
    }
    return MAX(earlier, alternative);
}

bool condition_holds(const condition *self, case_facts *facts) {
    return evaluate(self, facts, compares) == YES;
}

bool condition_can_hold(const condition *self, const function *called,
                        const device_parameters *own) {
    g_auto(case_facts) facts = {.function = called, .own = own};
    return evaluate(self, &facts, compares) != NO;
}

bool condition_can_hold_for(const condition *self, const blas_case *call,
                            const device_parameters *own) {
    g_auto(case_facts) facts = {.call = call, .own = own};
    return evaluate(self, &facts, compares_before_call) != NO;
}

bool condition_names(const condition *self, const char *name) {
    FOR_EACH (const comparison, each, self->comparisons)
        if (g_ascii_strcasecmp(each->name, name) == 0 || names_find(NAMES(each->values), name) >= 0)
            return true;
    return false;
}

bool condition_is_about_parameters(const condition *self) {
    FOR_EACH (const comparison, each, self->comparisons)
        if (is_about_parameters(each))
            return true;
    return false;
}
