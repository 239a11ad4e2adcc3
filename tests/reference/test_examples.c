/* The rows and the references against fixtures/worked-examples.yaml. */
#include "names.h"
#include "text_file.h"

#include "device.h"

#include <yaml.h>

static yaml_document_t document;

static int load_examples(G_GNUC_UNUSED void **state) {
    size_t length = 0;
    g_autofree char *text =
        text_file_read(CONFORM_SOURCE_DIR "/fixtures/worked-examples.yaml", 1 << 20, &length, NULL);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
    bool loaded = yaml_parser_load(&parser, &document);
    yaml_parser_delete(&parser);
    return loaded ? 0 : -1;
}

/* NULL past the last. */
static const yaml_node_t *example_at(ptrdiff_t position) {
    const yaml_node_t *list = yaml_document_get_root_node(&document);
    const yaml_node_item_t *item = list->data.sequence.items.start + position;
    return item < list->data.sequence.items.top ? yaml_document_get_node(&document, *item) : NULL;
}

static const yaml_node_t *member(const yaml_node_t *mapping, const char *key) {
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++)
        if (g_str_equal(yaml_document_get_node(&document, pair->key)->data.scalar.value, key))
            return yaml_document_get_node(&document, pair->value);
    return NULL;
}

static const char *text_at(const yaml_node_t *mapping, const char *key) {
    const yaml_node_t *value = member(mapping, key);
    return value ? (const char *)value->data.scalar.value : NULL;
}

static double complex number_of(const char *word) {
    char *end = NULL;
    double first = g_ascii_strtod(word, &end);
    return *end == 'i' ? CMPLX(0, first) : CMPLX(first, g_ascii_strtod(end, NULL));
}

/* NaN stands for each dot, once the dots are seen to be what the row leaves unreferenced. With no
   text the referenced elements are 0, as an output's are for the reference. */
static double *buffer_of(const blas_case *call, size_t operand, const char *text) {
    storage layout = storage_of(call, operand);
    size_t components = call->function->precision->components;
    double *values = g_new0(double, layout.length *components);
    for (size_t i = 0; i < layout.length; i++)
        element_set(values, components, i, CMPLX(NAN, NAN));
    for (storage_cursor at = {0}; storage_next(&layout, &at);)
        element_set(values, components, at.index, 0);
    g_auto(GStrv) words = names_split(text ? text : "", " ");
    if (text && g_strv_length(words) != layout.length)
        fail_msg("%s: %s has %zu elements", text_of(call), layout.parameter->name, layout.length);
    for (size_t i = 0; words[i]; i++) {
        bool is_dot = g_str_equal(words[i], ".");
        if (is_dot != (bool)isnan(values[i * components]))
            fail_msg("%s: element %zu of %s is%s referenced", text_of(call), i,
                     layout.parameter->name, is_dot ? "" : " not");
        if (!is_dot)
            element_set(values, components, i, number_of(words[i]));
    }
    return values;
}

static void assert_buffer(const blas_case *call, size_t operand, const double *actual,
                          const char *text) {
    g_autofree double *wanted = buffer_of(call, operand, text);
    size_t components = call->function->precision->components;
    for (size_t i = 0; i < storage_of(call, operand).length * components; i++)
        if (!(fabs(actual[i] - wanted[i]) < 1e-14) && !(isnan(actual[i]) && isnan(wanted[i])))
            fail_msg("%s: element %zu of %s has the part %g, not %g", text_of(call), i / components,
                     call->function->operands[operand]->name, actual[i], wanted[i]);
}

static void assert_example(const yaml_node_t *example,
                           const reference *(*row_of)(const function *)) {
    blas_case call = case_of("%s", text_at(example, "case"));
    const function *called = call.function;
    if (!row_of(called)->compute && !function_is_in(called, true))
        return;
    double *values[MAX_OPERANDS] = {NULL};
    const char *before[MAX_OPERANDS] = {NULL}, *after[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < called->operand_count; i++) {
        before[i] = text_at(member(example, "before"), called->operands[i]->name);
        after[i] = text_at(member(example, "after"), called->operands[i]->name);
        if ((before[i] ? IN : 0U) + (after[i] ? OUT : 0U) != called->operands[i]->role)
            fail_msg("%s: %s has another role", text_of(&call), called->operands[i]->name);
        values[i] = buffer_of(&call, i, before[i]);
    }
    reference_apply(row_of(called)->compute, &call, values, false);
    for (size_t i = 0; i < called->operand_count; i++) {
        assert_buffer(&call, i, values[i], after[i] ? after[i] : before[i]);
        g_free(values[i]);
    }
}

TEST(the_references_agree_with_the_examples) {
    for (ptrdiff_t i = 0; example_at(i); i++) {
        assert_example(example_at(i), reference_for);
        assert_example(example_at(i), reference_plain);
    }
}

TEST(each_routine_has_an_example_in_each_layout) {
    g_autofree unsigned *layouts = g_new0(unsigned, routine_count);
    for (ptrdiff_t i = 0; example_at(i); i++) {
        blas_case call = case_of("%s", text_at(example_at(i), "case"));
        layouts[call.function->routine - routines] |= 1U << call.setting[LAYOUT];
    }
    for (size_t i = 0; i < routine_count; i++)
        if (layouts[i] != (routine_parameter(&routines[i], LAYOUT) ? 3 : 1))
            fail_msg("%s lacks a worked example", routines[i].pattern);
}

TEST(each_function_has_a_reference_with_what_its_rule_needs) {
    FOR_EACH_COMPUTING(called) {
        const reference *found = reference_for(called);
        assert_non_null(found);
        assert_non_null(found->compute);
        assert_true(found->factors >= 1);
        assert_int_equal(found->multiply != NULL, found->rule == RULE_SOLVE);
        assert_int_equal(found->rank != NULL, found->rule == RULE_POSITION);
        assert_int_equal(called->operands[0]->kind == INDEX, found->rule == RULE_POSITION);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_references_agree_with_the_examples),
        cmocka_unit_test(each_routine_has_an_example_in_each_layout),
        cmocka_unit_test(each_function_has_a_reference_with_what_its_rule_needs),
    };
    int failed = cmocka_run_group_tests(tests, load_examples, NULL);
    yaml_document_delete(&document);
    return failed;
}
