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
                 "test $(mode r)$(mode p)$(mode changes)$(mode both) = 600600600600");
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

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
