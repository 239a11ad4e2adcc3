/* Real host libraries: the system's OpenBLAS, reference BLAS and GSL, or the files that
   CONFORM_HOST_LIBRARIES lists with ':' between them. */
#include "channel.h"
#include "defects.h"

#include "harness.h"

#include <string.h>

/* No single case shows it. */
#define NEEDS_EARLIER_CALL "openblas-sse-symv-reads-stale-buffer"

static GStrv libraries(void) {
    return names_split(
        text_or(g_getenv("CONFORM_HOST_LIBRARIES"), OPENBLAS ":" REFERENCE_BLAS ":" GSL), ":");
}

static void require(const char *library) {
    if (!g_file_test(library, G_FILE_TEST_EXISTS))
        skip();
}

static void the_quick_tier_is_green_and_names_no_device(void **state) {
    require(*state);
    g_autoptr(finished) run = harness_conform(
        WORDS("OCL_ICD_VENDORS=/nonexistent"),
        WORDS("run", "--library", *state, "--junit", "host.xml", "--html", "host.html"));
    assert_status(run, 0);
    const char *report = harness_scratch("host.xml");
    assert_string_equal(harness_xpath(report, "count(//property[starts-with(@name, 'device')])"),
                        "0");
    assert_string_not_equal(harness_xpath(report, "//property[@name='library_kind']/@value"),
                            "blas");
    assert_true(
        g_ascii_strtoll(harness_xpath(report, "count(//testcase[not(skipped)])"), NULL, 10) > 1500);
}

static json_t *defects_of(const char *library, const char *id) {
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("defects", "--json", "--library", library, id));
    assert_status(run, 0);
    g_autoptr(json_t) all = json_loads(run->out, 0, NULL);
    return json_incref(json_object_get(all, "defects"));
}

/* With the kernel set that its first comment names. A hang is cut short. */
static void assert_program_fails(const char *id, const char *program) {
    harness_write("reproducer.c", program);
    g_autoptr(finished) run =
        harness_shell(NULL, "eval \"$(sed -n 's/^ \\* Build: //p' reproducer.c)\" || exit 0; "
                            "eval \"timeout 3 env $(sed -n 's/^ \\* Run: //p' reproducer.c)\"");
    if (run->status == 0 || run->status == 2)
        fail_msg("the program of %s ends with %d: %s%s", id, run->status, run->out, run->err);
}

/* Those of the bindings in Java have tests of their own. */
static void each_defect_that_it_has_shows_and_has_a_program_that_confirms_it(void **state) {
    require(*state);
    g_autoptr(json_t) listed = defects_of(*state, NULL);
    unsigned shown = 0;
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *entry = json_array_get(listed, i);
        const char *id = channel_text(entry, "id");
        if (!g_str_equal(channel_text(entry, "here"), "can_happen") ||
            g_str_has_prefix(id, "ludovic") || g_str_equal(id, NEEDS_EARLIER_CALL))
            continue;
        g_autoptr(json_t) one = defects_of(*state, id);
        const json_t *tried = json_array_get(one, 0);
        if (!channel_flag(tried, "shown"))
            fail_msg("%s does not show: %s", id, text_or(channel_text(tried, "verdict"), ""));
        if (channel_text(tried, "example") && strchr(channel_text(tried, "example"), ' '))
            assert_program_fails(id, channel_text(tried, "program"));
        shown++;
    }
    assert_true(shown > 0);
}

TEST(each_shipped_entry_has_a_cause_an_example_and_its_evidence) {
    const unsigned spoiling = 1U << FAILURE_VALUE | 1U << FAILURE_NAN | 1U << FAILURE_OVERWRITE;
    FOR_EACH_LIBRARY (row) {
        g_autoptr(GPtrArray) list = defects_new();
        if (!library_is_on_host(row) || !row->defects)
            continue;
        assert_true(
            defects_read(list, phrase(CONFORM_SOURCE_DIR "/fixtures/%s", row->defects), NULL));
        FOR_EACH_IN (const defect, each, list) {
            assert_ptr_equal(each->library, row);
            assert_true(each->cause && each->example && each->workaround);
            assert_true(!(each->failures & spoiling) || each->prediction || each->cure ||
                        each->intermittent);
        }
    }
}

TEST(the_worker_needs_neither_opencl_nor_openblas) {
    g_autoptr(finished) run =
        harness_shell(NULL, "ldd \"${0%/*}/lib/clblast-conform/host_worker\"");
    assert_status(run, 0);
    assert_contains(run->out, "libglib");
    assert_lacks(run->out, "OpenCL");
    assert_lacks(run->out, "blas.so");
}

TEST(the_general_cases_find_the_wrong_index_in_gsl) {
    require(GSL);
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("run", "--library", GSL, "--routine", "dsyr2k", "--no-known-defects"));
    assert_status(run, 1);
    assert_contains(run->out, "cblas_dsyr2k: ");
}

TEST(what_blas_leaves_unsettled_is_a_remark) {
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("replay", "api.fortran.library.unsettled", "--library", OPENBLAS));
    assert_status(run, 0);
    assert_contains(run->out, "DSCAL of NaN by 0 gives");
}

int main(void) {
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    const struct CMUnitTest fixed[] = {
        cmocka_unit_test(each_shipped_entry_has_a_cause_an_example_and_its_evidence),
        cmocka_unit_test(the_worker_needs_neither_opencl_nor_openblas),
        cmocka_unit_test(the_general_cases_find_the_wrong_index_in_gsl),
        cmocka_unit_test(what_blas_leaves_unsettled_is_a_remark),
    };
    g_array_append_vals(tests, fixed, G_N_ELEMENTS(fixed));
    g_auto(GStrv) files = libraries();
    for (char **file = files; *file; file++) {
        const struct CMUnitTest own[] = {
            {phrase("quick on %s", *file), the_quick_tier_is_green_and_names_no_device,
             .initial_state = *file},
            {phrase("the defects of %s", *file),
             each_defect_that_it_has_shows_and_has_a_program_that_confirms_it,
             .initial_state = *file},
        };
        g_array_append_vals(tests, own, G_N_ELEMENTS(own));
    }
    return _cmocka_run_group_tests("host libraries", &g_array_index(tests, struct CMUnitTest, 0),
                                   tests->len, NULL, NULL);
}
