/* No command loses a file, or shows one to more readers than it had. */
#include "trial.h"

#define RUN "\"$0\" run --binding direct --test numeric.direct.saxpy.offsets"
#define WATCH "\"$0\" watch "
#define APP " -- " APPLICATION " axpy"

/* The script runs in a folder of its own, and must end well. */
static void expect(const char *script) {
    g_autofree char *whole =
        g_strconcat("set -ex; umask 022; cd \"$(mktemp -d -p .)\"; mode() { stat -c %a \"$1\"; }; "
                    "refused() { \"$@\" && false || test $? = 2; }; ",
                    script, NULL);
    g_autoptr(finished) run = harness_shell(NULL, whole);
    assert_status(run, 0);
}

TEST(a_record_keeps_a_copy_of_the_earlier_one) {
    expect(WATCH "--record calls" APP "; cp calls first; " WATCH "--record calls -- " APPLICATION
                 " crash || test $? = 1; cmp first calls.previous");
}

TEST(a_file_of_another_kind_is_never_pushed_out) {
    expect("echo mine >notes; for i in 1 2 3; do " RUN
           " --junit notes; done; test \"$(cat notes.previous)\" = mine");
    expect("echo mine >notes; refused " RUN
           " --junit notes --tier standart; test \"$(cat notes)\" = mine");
}

TEST(a_read_only_file_is_refused) {
    expect("echo mine >kept; chmod 444 kept; refused " WATCH "--record kept" APP "; refused " RUN
           " --junit kept; refused " RUN " --html kept; test \"$(cat kept)\" = mine");
}

TEST(the_programs_own_input_is_refused) {
    expect("echo mine >in; refused " WATCH "--record in" APP " <in; refused " WATCH
           "--record in" APP " --data=in; test \"$(cat in)\" = mine");
}

TEST(a_program_is_not_taken_for_an_output) {
    expect("cp " APPLICATION " app; printf '#!/bin/sh\\n' >script; chmod +x script; for option in "
           "--junit --html --record; do "
           "refused " WATCH "$option ./app axpy; refused " WATCH
           "$option ./script axpy; refused " WATCH "$option ./app; done; cmp app " APPLICATION
           "; test \"$(ls)\" = $'app\\nscript'");
}

TEST(a_baseline_is_not_overwritten_by_the_earlier_report) {
    expect(RUN " --junit r.xml; " RUN " --junit r.xml; cp r.xml.previous baseline; " RUN
               " --junit r.xml --baseline r.xml.previous; cmp baseline r.xml.previous");
}

TEST(permissions_stay) {
    expect(RUN " --junit r --html p; test $(mode r) = 644; chmod 600 r; chmod 664 p; " RUN
               " --junit r --html p; refused " RUN " --junit r --html p --jobs none; "
               "test $(mode r)$(mode p)$(mode r.previous) = 600664600");
}

TEST(the_programs_data_is_for_its_owner_alone) {
    expect(WATCH "--junit r" APP "; " WATCH "--show-data --junit r --html p" APP
                 "; \"$0\" compare r r --junit changes --html both; "
                 "test $(mode r)$(mode p)$(mode changes)$(mode both) = 600600600600; "
                 "\"$0\" compare r r.previous --html old; test $(mode old) = 600");
}

TEST(a_narrower_run_does_not_replace_its_baseline) {
    expect(RUN ",numeric.direct.scopy.offsets --junit r; chmod 600 r; cp r first; " RUN
               " --junit r --baseline r; cmp r first; test $(mode r.rejected) = 600");
}

/* A page that cannot be written fails only at the end. */
TEST(a_sweeps_progress_is_private_and_outlasts_a_failed_write) {
    expect("touch r; chmod 600 r; sweep() { \"$0\" run --routine saxpy --fast-compile --junit r "
           "--as-device all --tuning " CONFORM_SOURCE_DIR "/fixtures/tuning/tree-1 \"$@\"; }; "
           "refused sweep --html /dev/full; test $(mode r.progress) = 600; sweep >said; grep "
           "Resuming said; test ! -e r.progress");
}

TEST(a_program_that_cannot_start_displaces_nothing) {
    expect("echo mine >train.py; touch data.bin; refused " WATCH
           "--junit train.py data.bin; refused " WATCH "--junit train.py --known-defects none" APP
           "; test \"$(cat train.py)\" = mine; test ! -e train.py.previous");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_keeps_a_copy_of_the_earlier_one),
        cmocka_unit_test(a_file_of_another_kind_is_never_pushed_out),
        cmocka_unit_test(a_read_only_file_is_refused),
        cmocka_unit_test(the_programs_own_input_is_refused),
        cmocka_unit_test(a_program_is_not_taken_for_an_output),
        cmocka_unit_test(a_baseline_is_not_overwritten_by_the_earlier_report),
        cmocka_unit_test(permissions_stay),
        cmocka_unit_test(the_programs_data_is_for_its_owner_alone),
        cmocka_unit_test(a_narrower_run_does_not_replace_its_baseline),
        cmocka_unit_test(a_sweeps_progress_is_private_and_outlasts_a_failed_write),
        cmocka_unit_test(a_program_that_cannot_start_displaces_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
