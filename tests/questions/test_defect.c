/* `run --defect` and `defects ID`, on libraries whose kernels are mended in part or in full. */
#include "trial.h"

#include <string.h>

#define ZERO_BETA "zero-beta-reads-output"
#define RANK_K "rank-k-skips-wrong-triangle"
#define HALF_FIX "Xgemv,XgemvFast"
#define WHOLE_FIX HALF_FIX ",XgemvFastRot"
#define WHOLE_HAD "Xhad,XhadFast"

static finished *conform(const char *edits, const char *const *words) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_addv(builder, (const char **)WORDS("--fast-compile", "--jobs", "1"));
    if (g_str_equal(words[0], "run"))
        g_strv_builder_addv(builder,
                            (const char **)WORDS("--binding", "direct", "--junit", "report.xml"));
    g_auto(GStrv) all = g_strv_builder_end(builder);
    g_autofree char *mend = g_strconcat("MEND=", edits, NULL);
    return harness_conform(WORDS(mend, "LD_PRELOAD=" MENDING), (const char *const *)all);
}

static finished *ask(const char *edits, const char *id, const char *routine) {
    return conform(edits, WORDS("run", "--defect", id, "--routine", routine));
}

static const char *own_list(const char *members) {
    g_autofree char *text =
        g_strdup_printf("defects:\n  - {id: ours, summary: It is wrong., %s}\n", members);
    return harness_write("list.yaml", text);
}

static finished *ask_own(const char *edits, const char *members) {
    return conform(edits, WORDS("run", "--defect", "ours", "--known-defects", own_list(members)));
}

TEST(a_fix_of_two_kernels_out_of_three_is_none) {
    g_autoptr(finished) half = ask(HALF_FIX, ZERO_BETA, "sgemv");
    assert_status(half, 1);
    assert_contains(half->out, "NOT FIXED: " ZERO_BETA " shows in ");
    assert_string_equal(trial_value("count(//testcase[contains(@name, 'example')]/failure)"), "0");
}

/* With alpha 0 as well, another defect still gives the same NaN. */
TEST(a_fix_of_all_three_is_green) {
    g_autoptr(finished) whole = ask(WHOLE_FIX, ZERO_BETA, "sgemv");
    assert_status(whole, 0);
    assert_contains(whole->out, "GONE: " ZERO_BETA " shows in none of ");
}

TEST(each_precision_and_routine_is_tried) {
    g_autoptr(finished) stock = ask("Xhad", ZERO_BETA, "zhad");
    assert_status(stock, 1);
    g_autoptr(finished) mended = ask(WHOLE_HAD, ZERO_BETA, "zhad");
    assert_status(mended, 0);
}

TEST(one_triangle_is_no_fix_on_devices_that_it_picks_itself) {
    static const struct {
        const char *edits;
        int status;
    } builds[] = {{"XgemmUpper", 1}, {"XgemmLower", 1}, {"XgemmUpper,XgemmLower", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        g_autoptr(finished) run =
            conform(builds[i].edits,
                    WORDS("run", "--defect", RANK_K, "--test", "numeric.*.ssyrk.device_tiles"));
        assert_status(run, builds[i].status);
        assert_contains(run->out, builds[i].status ? "NOT FIXED: " RANK_K : "GONE: " RANK_K);
        assert_contains(run->out, "EMULATED: ");
    }
}

TEST(the_version_does_not_matter) {
    g_autoptr(finished) run =
        conform(NULL, WORDS("run", "--defect", "ours", "--known-defects",
                            own_list("routines: snrm2, when: data = huge, "
                                     "failure: nan, clblast: {fixed: 1.0.0}")));
    assert_status(run, 1);
    assert_contains(run->out, "NOT FIXED: ours");
}

TEST(several_ids_get_an_answer_each) {
    g_autoptr(finished) run = ask(WHOLE_HAD, ZERO_BETA ",nrm2-overflows", "shad,snrm2");
    assert_status(run, 1);
    assert_contains(run->out, "NOT FIXED: nrm2-overflows shows in ");
    assert_contains(run->out, ZERO_BETA " shows in none of ");
}

TEST(what_cannot_be_tried_is_never_green) {
    static const char *const entries[][2] = {
        {"routines: sscal, failure: value, devices: No such card", "match No such card"},
        {"routines: sscal, failure: value, system: windows", "only for the system 'windows'"},
        {"routines: sscal, failure: value, when: x_offset = 7777", "give its entry an `example`"},
        {"routines: hscal, failure: value, when: n = 1", "NOT TRIED: "},
        {"tests: api.direct.library.exports, failure: crash, shows: sometimes", "UNDECIDED: "},
    };
    g_autoptr(finished) devices = harness_conform(NULL, WORDS("devices"));
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        if (strstr(entries[i][0], "hscal") && strstr(devices->out, "SDCZH"))
            continue;
        g_autoptr(finished) run = ask_own(NULL, entries[i][0]);
        assert_status(run, 2);
        assert_contains(*run->err ? run->err : run->out, entries[i][1]);
    }
}

TEST(an_example_serves_where_no_generated_case_does) {
    g_autoptr(finished) run =
        ask_own("spoil_double", "routines: daxpy, failure: value, when: x_offset = 7777, "
                                "example: daxpy n=2 x_offset=7777");
    assert_status(run, 1);
    assert_contains(run->out, "NOT FIXED: ours shows in 1 of 1 case ");
}

TEST(defects_looks_beyond_a_mended_example) {
    const char *list = own_list("routines: shad, failure: nan, when: beta = 0 and alpha != 0 and "
                                "data = unread, example: shad n=1 beta=0 data=unread");
    g_autoptr(finished) half =
        conform("Xhad", WORDS("defects", "ours", "--known-defects", list, "--json"));
    assert_contains(half->out, "\"shown\": true");
    assert_lacks(half->out, "\"case\": \"shad n=1 ");
    g_autoptr(finished) whole =
        conform(WHOLE_HAD, WORDS("defects", "ours", "--known-defects", list));
    assert_contains(whole->out, "GONE: ours");
}

TEST(options_that_contradict_it_are_refused) {
    static const char *const others[][3] = {{"--shard", "1/2", "exclude each other"},
                                            {"--failed", "r.xml", "exclude each other"},
                                            {"--as-device", "all", "picks among all devices"},
                                            {"--defect", "nrm2-overflow", "did you mean"},
                                            {"--no-known-defects", NULL, "exclude each other"}};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("run", "--defect", ZERO_BETA, others[i][0], others[i][1]));
        assert_status(run, 2);
        assert_contains(run->err, others[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fix_of_two_kernels_out_of_three_is_none),
        cmocka_unit_test(a_fix_of_all_three_is_green),
        cmocka_unit_test(each_precision_and_routine_is_tried),
        cmocka_unit_test(one_triangle_is_no_fix_on_devices_that_it_picks_itself),
        cmocka_unit_test(the_version_does_not_matter),
        cmocka_unit_test(several_ids_get_an_answer_each),
        cmocka_unit_test(what_cannot_be_tried_is_never_green),
        cmocka_unit_test(an_example_serves_where_no_generated_case_does),
        cmocka_unit_test(defects_looks_beyond_a_mended_example),
        cmocka_unit_test(options_that_contradict_it_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
