/* Which layer is blamed, given what the other bindings say about a failing case. */
#include "layers.h"

#include "harness.h"

#include <string.h>

/* `others` has a letter for each binding: F if it fails too, P if it passes, - if it was not asked.
 */
static const char *blamed(const char *failing, const char *others) {
    second_opinion opinions[BINDING_COUNT] = {NOT_ASKED};
    for (size_t i = 0; i < strlen(others); i++)
        opinions[i] = others[i] == 'F' ? ALSO_FAILS : others[i] == 'P' ? PASSES : NOT_ASKED;
    bool known = false;
    binding_id layer = layers_at_fault(binding_named(failing), opinions, &known);
    return !known ? "unknown" : layer == BINDING_COUNT ? "library" : binding_words[layer];
}

TEST(the_lowest_failing_layer_above_a_passing_one_is_blamed) {
    /* direct, jni, cxx, netlib, python */
    assert_string_equal(blamed("python", "PPPP-"), "python");
    assert_string_equal(blamed("python", "FFPP-"), "direct");
    assert_string_equal(blamed("jni", "P----"), "jni");
    assert_string_equal(blamed("netlib", "P----"), "netlib");
    assert_string_equal(blamed("cxx", "PP-PP"), "cxx");
}

TEST(no_binding_is_blamed_without_evidence) {
    assert_string_equal(blamed("direct", "-----"), "unknown");
    assert_string_equal(blamed("jni", "F----"), "library");
    assert_string_equal(blamed("netlib", "FFF-F"), "library");
    assert_string_equal(blamed("direct", "-FFPF"), "library");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lowest_failing_layer_above_a_passing_one_is_blamed),
        cmocka_unit_test(no_binding_is_blamed_without_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
