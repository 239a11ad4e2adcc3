/* A new fault among the cases of a listed defect is red, by `run` and by `compare`. */

#include "sites.h"
#include "trial.h"

/* The examples of these leave no element that the defect does not spoil already. */
static const char *const roomier_cases[][2] = {
    {"zero-beta-reads-output", "sgemv m=4 n=4 beta=0 data=infinity data_in=y"},
    {"zero-alpha-reads-input", "saxpy n=4 alpha=0 data=infinity data_in=x"},
    {"herk-reads-imaginary-diagonal", "cherk n=3 k=1 data=unread"},
    {"triangular-product-loses-infinity", "strmv n=4 data=infinity data_in=x data_at=3"},
    {"col2im-common-factor", "scol2im height=5 width=3 stride_h=2 dilation_h=2"},
    {"python-ignores-views", "sscal n=4 alpha=2 x_offset=1 arrays=views"},
    {"half-batched-scalars", "haxpybatched n=3 alpha=2 batch_count=2"},
};

static const char *case_of(const defect *known) {
    for (size_t i = 0; i < G_N_ELEMENTS(roomier_cases); i++)
        if (g_str_equal(roomier_cases[i][0], known->id))
            return roomier_cases[i][1];
    return known->example;
}

/* The first of the kinds that need evidence which it has, or FAILURE_OVERREAD. */
static failure_kind kind_to_plant(const defect *known) {
    failure_kind kind = FAILURE_VALUE;
    while (kind <= FAILURE_OVERWRITE && !(known->failures & 1U << kind))
        kind++;
    return kind;
}

/* A scenario has no case that could be predicted or changed. */
static bool needs_evidence(const defect *known) {
    return kind_to_plant(known) <= FAILURE_OVERWRITE && !known->intermittent && known->routines;
}

static void run_into(const site *where, const char *const *environment, const char *report,
                     const char *const *chosen, int status) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)WORDS("run", "--fast-compile", "--junit", report));
    g_strv_builder_addv(builder, (const char **)chosen);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(finished) run = site_run(where, environment, (const char *const *)arguments);
    assert_status(run, status);
}

static void assert_refused(const char *id) {
    g_autofree char *refusal = g_strconcat("This is not the known defect ", id, NULL);
    assert_lacks(harness_read(harness_scratch("stock.xml")), "This is not the known defect");
    assert_contains(harness_read(harness_scratch("planted.xml")), refusal);
    g_autoptr(finished) compared =
        harness_conform(NULL, WORDS("compare", "stock.xml", "planted.xml"));
    assert_status(compared, 1);
    assert_contains(compared->out, "REGRESSED");
}

/* A call of the user's own is red in any case, so it is the refusal that shows the difference. */
static void a_planted_fault_is_not_it(void **state) {
    const site *where = *state;
    const defect *known = where->known;
    assert_true(known->prediction || known->cure);
    const char *const *chosen = WORDS("--cases", harness_write("cases.txt", case_of(known)),
                                      "--binding", binding_words[defect_binding(known)]);
    run_into(where, NULL, "stock.xml", chosen, 1);
    assert_contains(
        harness_xpath(harness_scratch("stock.xml"), "//property[@name = 'defects']/@value"),
        known->id);
    g_autofree char *plant = g_strconcat(
        "PLANT=", failure_words[known->prediction ? kind_to_plant(known) : FAILURE_VALUE], NULL);
    run_into(where, WORDS("LD_PRELOAD=" PLANTING, plant), "planted.xml", chosen, 1);
    assert_refused(known->id);
}

static void assert_library_is_caught(const char *id, const char *const *chosen) {
    run_into(&(site){.options = WORDS("--binding=direct", "--tier=standard")}, NULL, "stock.xml",
             chosen, 0);
    assert_contains(
        harness_xpath(harness_scratch("stock.xml"),
                      phrase("//property[@name = 'defects'][contains(@value, '%s')]/@value", id)),
        id);
    run_into(&(site){.options = WORDS("--binding=direct", "--tier=standard", "--clblast",
                                      WRONG_IN_REGIONS, "--clblast-version", "1.5.3")},
             NULL, "planted.xml", chosen, 1);
    assert_refused(id);
}

TEST(another_wrong_norm_is_not_the_listed_one) {
    assert_library_is_caught("nrm2-underflows", WORDS("--test", "numeric.direct.snrm2.*"));
}

TEST(a_doubled_alpha_is_not_a_skipped_tile) {
    assert_library_is_caught(
        "rank-k-skips-wrong-triangle",
        WORDS("--test", "numeric.direct.ssyrk.device_tiles", "--as-device", "Skylake ULT GT2"));
}

/* A cure makes the worker apply the parameters again, and the JVM then complains again. */
TEST(a_cure_does_not_spread_another_defect) {
    require_java();
#define UNEQUAL_TILES                                                                              \
    " tuning=Xgemm:GEMMK=1,KREG=1,KWG=1,KWI=1,MDIMA=8,MDIMC=8,MWG=16,NDIMB=32,NDIMC=32,NWG=32,"    \
    "SA=0,SB=0,STRM=0,STRN=0,VWM=2,VWN=1;GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=0\n"
    const char *cases = harness_write("two.txt", "sgemmbatched m=13 n=9 k=4" UNEQUAL_TILES
                                                 "sgemmbatched m=14 n=9 k=4" UNEQUAL_TILES);
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--cases", cases, "--binding", "jni", "--fast-compile",
                                    "--junit", "two.xml"));
    const char *report = harness_scratch("two.xml");
    assert_contains(harness_xpath(report, "//property[@name='defects']/@value"), "unequal-tiles");
    assert_contains(harness_xpath(report, "//property[@name='failure'][contains(@value, "
                                          "'jni-local-references')]/@value"),
                    "\"cases\":[0]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_wrong_norm_is_not_the_listed_one),
        cmocka_unit_test(a_doubled_alpha_is_not_a_skipped_tile),
        cmocka_unit_test(a_cure_does_not_spread_another_defect),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + sites_run_tests(needs_evidence, a_planted_fault_is_not_it);
}
