#include "blas_words.h"

#include <string.h>

/* In these tables, spaces separate the words, and @ stands for the operand's name. Neither letter
   case nor underscores count. */
static const char *const of_parameter[] = {
    [LAYOUT] = "order",
    [TRIANGLE] = "uplo",
    [A_TRANSPOSE] = "trans transa transpose transposea atransp abtransp atranspose",
    [B_TRANSPOSE] = "transb transposeb btransp",
    [DIAGONAL] = "diag",
    [BATCH_COUNT] = "batch batchsize",
    [INDEX] = NULL,
};

static const char *const of_part[] = {
    [PART_OFFSET] = "off@ offset@",
    [PART_STEP] = "ld@",
    [PART_STRIDE] = "stride@",
    [PART_TEMPORARY] = NULL,
};

static const char *const of_value[][3] = {
    [LAYOUT] = {"c col colmajor columnmajor", "r rowmajor"},
    [SIDE] = {"l", "r"},
    [TRIANGLE] = {"u", "l"},
    [A_TRANSPOSE] = {"n notrans false", "t trans true", "c conjtrans"},
    [DIAGONAL] = {"n", "u"},
    [KERNEL_MODE] = {NULL},
};

static bool same_word(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, "_");
        other += strspn(other, "_");
        if (!*one || g_ascii_tolower(*one) != g_ascii_tolower(*other))
            return !*one && !*other;
    }
}

static bool is_among(const char *list, const char *operand, const char *word) {
    g_autoptr(GString) filled = g_string_new(list);
    g_string_replace(filled, "@", operand, 0);
    g_auto(GStrv) words = names_split(filled->str, " ");
    for (char **each = words; *each; each++)
        if (same_word(*each, word))
            return true;
    return false;
}

const function *blas_words_function(const char *word) {
    g_autofree char *bare = text_substitute(word, "(?i)^cblas_|_sub$|_$", "");
    return function_find(bare);
}

static const char *other_names(const argument *which) {
    return which->part == PART_STEP && which->parameter->kind == VECTOR ? "inc@"
                                                                        : of_part[which->part];
}

bool blas_words_name(const argument *which, const char *word) {
    const parameter *from = which->parameter;
    return same_word(which->name, word) ||
           (from && (is_among(of_parameter[from->kind], "", word) ||
                     is_among(other_names(which), parameter_name(from), word)));
}

int blas_words_value(parameter_kind option, const char *word) {
    const option_type *type = parameter_option_type(option);
    const char *const *letters = of_value[option == B_TRANSPOSE ? A_TRANSPOSE : option];
    for (int i = 0; i < (int)G_N_ELEMENTS(*of_value) && type->words[i]; i++) {
        g_autofree char *all = g_strdup_printf("%s %s %s %u %s", type->words[i], type->values[i],
                                               text_or(type->cblas_values[i], ""), type->numbers[i],
                                               text_or(letters[i], ""));
        if (is_among(all, "", word))
            return i;
    }
    return -1;
}
