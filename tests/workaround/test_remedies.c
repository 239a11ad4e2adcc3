/* Advice is run before it is offered. */
#include "case_text.h"
#include "each.h"
#include "remedies.h"
#include "safe_sets.h"

#include "emitted.h"

#include <jansson.h>

/* Whole tiles. The RTX 4090 has sound parameters in this precision, and not in double. */
#define STRIDED                                                                                    \
    "sgemmstridedbatched a_transpose=yes m=128 n=128 k=32 a_offset=1 b_offset=1 c_offset=1 "       \
    "tuning=GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=0"
#define RUN_STRIDED(...)                                                                           \
    record_of("strided-gemm-ignores-offsets",                                                      \
              WORDS("run", "--cases", harness_write("calls.txt", STRIDED), "--binding", "direct",  \
                    "--junit", "report.xml", __VA_ARGS__))

static json_t *record_of(const char *id, const char *const *arguments) {
    require_pocl();
    g_autoptr(finished) run = harness_conform(NULL, arguments);
    assert_status(run, 1);
    g_autofree char *path = g_strdup_printf(
        "string(//property[@name='defect'][contains(@value, '\"id\":\"%s\"')]/@value)", id);
    return json_loads(harness_xpath(harness_scratch("report.xml"), path), 0, NULL);
}

static const char *field(const json_t *record, const char *name) {
    const char *text = json_string_value(json_object_get(record, name));
    return text ? text : "";
}

TEST(advice_that_leads_into_another_defect_gives_way_to_the_next) {
    g_autoptr(json_t) here = RUN_STRIDED("--fast-compile"),
                      there = RUN_STRIDED("--fast-compile", AS_4090);
    assert_contains(field(here, "remedy"), "Use GEMMBATCHED");
    assert_contains(field(here, "remedy_cases"), "sgemmbatched ");
    assert_contains(field(there, "remedy_failure"), "leads into batched-gemm-");
    assert_contains(field(there, "remedy_failure"), "'dgemmbatched ");
    assert_lacks(field(there, "remedy"), "GEMMBATCHED");
    assert_contains(field(there, "remedy"), "GEMM");
}

TEST(advice_that_fails_here_is_withheld) {
    g_autoptr(finished) run = harness_conform(
        NULL,
        WORDS("run", "--binding", "direct", "--fast-compile", "--cases",
              harness_write("calls.txt", "ssymv n=3 beta=0 data=unread\n"), "--known-defects",
              harness_write("own.yaml", "format: 1\ndefects:\n"
                                        "  - {id: zeros-too, summary: Made up., routines: symv,"
                                        " severity: edge, when: data = zero, failure: value}\n")));
    assert_status(run, 1);
    assert_contains(run->out, "Workaround: None is offered, since the listed one failed here: ");
    assert_contains(run->out, "leads into zeros-too");
    assert_lacks(run->out, "fill y");
}

TEST(advice_says_whether_it_was_run) {
    g_autoptr(finished) list = harness_conform(NULL, WORDS("defects")),
                        tried = harness_conform(NULL, WORDS("defects", "zero-beta-reads-output")),
                        by_hand = harness_conform(NULL, WORDS("defects", "offset-wraps"));
    assert_contains(list->out, "with zeros first. (Not tried here.)");
    assert_contains(tried->out, "with zeros first. (Tried here, and right.)");
    assert_contains(by_hand->out, "before the call. (The suite cannot try this.)");
}

/* One example is a whole test. */
TEST(each_remedy_is_of_a_shipped_defect_and_changes_its_example_into_valid_calls) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autoptr(device_parameters) unknown = device_parameters_new();
    assert_true(defects_read(defects, CONFORM_HOME "/known-defects.yaml", NULL));
    for (size_t i = 0; remedies_defect_at(i); i++) {
        const defect *known = defects_find(defects, remedies_defect_at(i), NULL);
        blas_case call;
        if (!known) {
            fail_msg("%s is not listed", remedies_defect_at(i));
            return;
        }
        if (!case_parse(known->example, &call, NULL))
            assert_true(case_parse("sgemmwithtempbuffer", &call, NULL));
        g_autoptr(GPtrArray) all = remedies_for(known, &call, unknown);
        if (all->len == 0)
            fail_msg("%s has no remedy for its example", known->id);
    }
}

/* The first row of Xgemm is that of GEMMK 0, which needs no other set. */
TEST(each_generated_set_has_a_safe_one_that_fits_the_same_devices) {
    unsigned count = 0;
    FOR_EACH_IN (const tuning_set, tuned, tuning_generated_sets()) {
        if (!tuned->kernel || !safe_sets_exist(tuned->kernel) ||
            tuned->kernel == kernel_find("Xgemm"))
            continue;
        g_autoptr(GArray) near = safe_sets_near(tuned);
        const tuning_set *first = &g_array_index(near, tuning_set, 0);
        assert_true(near->len > 0 && safe_sets_fit_like(first, tuned));
        count++;
    }
    assert_true(count > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(advice_that_leads_into_another_defect_gives_way_to_the_next),
        cmocka_unit_test(advice_that_fails_here_is_withheld),
        cmocka_unit_test(advice_says_whether_it_was_run),
        cmocka_unit_test(
            each_remedy_is_of_a_shipped_defect_and_changes_its_example_into_valid_calls),
        cmocka_unit_test(each_generated_set_has_a_safe_one_that_fits_the_same_devices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
