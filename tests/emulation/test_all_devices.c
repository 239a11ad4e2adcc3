/* `--as-device all` with the real library on PoCL, over made-up databases. */
#include "trees.h"

#define ALL "run", "--device", "pocl", "--as-device", "all", "--junit", "report.xml"
#define RUN(...) (require_pocl(), harness_conform(NULL, WORDS(ALL, __VA_ARGS__)))

static void assert_matches(const char *text, const char *pattern) {
    if (!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
        fail_msg("expected %s in:\n%s", pattern, text);
}

TEST(the_table_says_which_devices_are_wrong) {
    g_autoptr(finished) run = RUN("--routine", "ssyrk,saxpy", "--html", "page.html", "--verbose",
                                  "--tuning", tree_with("tree", REGISTER_TILED, SOUND));
    assert_status(run, 0);
    assert_matches(run->out, "^ {15}syrk\nAcme Anvil <1> S\nAcme Hammer {4}\\.\ndefault {8}\\.$");
    assert_contains(run->out, "Right on every device that ran: saxpy");
    assert_contains(run->out, "  - 1 of 3 devices, in ssyrk [" RANK_K "]\n");
    assert_contains(run->out, "but known defects make 1 of 3 devices go wrong.");
    const char *page = harness_read(harness_scratch("page.html"));
    assert_contains(page, "\nAcme Anvil &lt;1&gt; S\n");
    assert_lacks(page, "<1>");
    assert_contains(page, "<header class=\"warn\"");
    assert_false(g_file_test(harness_scratch("report.xml.progress"), G_FILE_TEST_EXISTS));
}

TEST(a_change_of_the_database_breaks_one_device_and_repairs_another) {
    const char *old = tree_with("old", SOUND, REGISTER_TILED),
               *now = tree_with("new", REGISTER_TILED, SOUND),
               *mended = tree_with("mended", SOUND, SOUND);
    g_autoptr(finished) run = RUN("--routine", "ssyrk", "--tuning", now, "--tuning-since", old),
                        better =
                            RUN("--routine", "ssyrk", "--tuning", mended, "--tuning-since", old);
    assert_status(run, 1);
    assert_contains(run->out, "newly broken: 1\n  - Acme Anvil <1>\n    ssyrk (" RANK_K ")");
    assert_contains(run->out, "repaired: 1\n  - Acme Hammer\n");
    assert_status(better, 0);
}

TEST(tuning_since_alone_finds_a_newly_exposed_device) {
    const char *old = tree_with("old", SOUND, SOUND),
               *now = tree_with("new", REGISTER_TILED, SOUND);
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--group", "tuning", "--routine", "ssyrk", "--binding",
                                    "direct", "--tuning", now, "--tuning-since", old));
    assert_status(run, 1);
    assert_contains(
        run->out,
        "NEWLY EXPOSED: Acme Anvil <1> now gets parameters that meet the condition of " RANK_K
        ", in precision S.");
    assert_lacks(run->out, "Hammer");
}

/* The second run is given a fault, which cannot show in what the first has done. Another sweep
 * comes between them. */
TEST(an_interrupted_run_goes_on_and_devices_share_programs) {
    require_pocl();
    g_autofree char *command = g_strconcat(
                        "\"$0\" run --device pocl --as-device all --junit report.xml --jobs 1 "
                        "--routine saxpy --tuning ",
                        tree_with("tree", SOUND, SOUND), NULL),
                    *stopped =
                        g_strconcat("mkfifo out; ", command,
                                    " > out & grep -q '^.1/3' < out; kill -KILL $!; wait", NULL);
    const char *const *fault = WORDS("LD_PRELOAD=" MUTATOR, "CONFORM_MUTATION_ORIGINAL=c += a * b",
                                     "CONFORM_MUTATION_MUTATED=c -= a * b");
    g_autoptr(finished) first = harness_shell(NULL, stopped),
                        another =
                            RUN("--routine", "sscal", "--tuning", tree_with("tree", SOUND, SOUND)),
                        resumed = harness_shell(fault, command),
                        fresh = harness_shell(fault, command);
    assert_status(another, 0);
    assert_lacks(another->out, "Resuming");
    assert_contains(resumed->out, "Resuming: report.xml.progress");
    assert_status(resumed, 0);
    assert_status(fresh, 1);
    assert_contains(fresh->out, "0 right, 0 wrong by known defects, 3 wrong otherwise");
}

TEST(shards_merge_into_one_table) {
    require_pocl();
    tree_with("tree", SOUND, SOUND);
    g_autoptr(finished) run =
        harness_shell(NULL, "for i in 1 2; do \"$0\" run --device pocl --as-device all --routine "
                            "sscal,scopy --tuning tree "
                            "--shard $i/2 --junit $i.xml > /dev/null || exit; done; \"$0\" merge "
                            "1.xml 2.xml --junit report.xml");
    assert_status(run, 0);
    assert_contains(run->out, "Right on every device that ran: sscal, scopy");
    assert_string_equal(trial_value("count(//testsuite)"), "3");
    assert_lacks(run->out, "picked other parameters");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_says_which_devices_are_wrong),
        cmocka_unit_test(a_change_of_the_database_breaks_one_device_and_repairs_another),
        cmocka_unit_test(tuning_since_alone_finds_a_newly_exposed_device),
        cmocka_unit_test(an_interrupted_run_goes_on_and_devices_share_programs),
        cmocka_unit_test(shards_merge_into_one_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
