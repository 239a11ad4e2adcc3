/* Each planted fault, through each command. A new command is a new row. */
#include "trial.h"

#include <string.h>

#define LIST "--known-defects list.yaml"

/* The variables that a row's script gets. */
static const struct {
    const char *name, *fault, *library, *options, *routines, *task;
} faults[] = {
    {"none", "", STAND_IN, "", "saxpy", "axpy"},
    {"a wrong value", "last_element", STAND_IN, "", "saxpy", "axpy"},
    {"a crash", "always_crash", STAND_IN, "", "saxpy", "axpy"},
    {"a hang", "always_hang", STAND_IN, "--timeout 1", "saxpy", "axpy"},
    {"a crash at exit", "always_crash_at_exit", STAND_IN, "", "saxpy", "axpy"},
    {"a missing routine", "", PARTIAL_STAND_IN, "", "saxpy,sscal", "unimplemented"},
    {"a listed defect", "last_element", STAND_IN, LIST, "saxpy", "axpy"},
    {"a listed crash at exit", "always_crash_at_exit", STAND_IN, LIST, "saxpy", "axpy"},
    {"an interrupt at exit", "interrupted_at_exit", STAND_IN, "", "saxpy", "axpy"},
};

#define TARGET " --clblast $LIBRARY $OPTIONS"
#define FEW " --binding direct --fast-compile --routine $ROUTINES"
#define GENERATED FEW " --test 'numeric.*.offsets'"
#define OWN " --cases $ROUTINES.txt"
#define AS_ALL " --as-device all --tuning " CONFORM_SOURCE_DIR "/fixtures/tuning/tree-1"
#define SMALL " --routine $ROUTINES --test '*.small'"
#define AGAINST_REAL " --baseline " REAL_LIBRARY
#define EARLIER                                                                                    \
    "FAULT= \"$0\" run --binding direct --test numeric.direct.scopy.offsets --junit old.xml "      \
    ">/dev/null; "

/* One exit status for each fault, in their order. */
typedef struct {
    const char *name, *statuses, *script;
} command;

static const command commands[] = {
    {"run", "011112001", "\"$0\" run" GENERATED TARGET},
    {"run --cases", "011112111", "\"$0\" run --binding direct" OWN TARGET},
    {"run --baseline", "011111111", "\"$0\" run" GENERATED TARGET AGAINST_REAL},
    {"run --changed", "011111111", "\"$0\" run --changed" GENERATED TARGET AGAINST_REAL},
    {"run --cases, against itself", "011112111",
     "\"$0\" run --binding direct" OWN TARGET " --baseline $LIBRARY"},
    {"run --as-device all", "011112001", "\"$0\" run" FEW AS_ALL TARGET},
    {"run --explore", "011112001", "\"$0\" run --explore 1" FEW TARGET},
    {"replay", "011112001", "\"$0\" replay \"${ROUTINES#*,} n=9\" --binding direct" TARGET},
    {"merge", "011112001",
     "\"$0\" run" GENERATED TARGET
     " --shard 1/1 --junit 1.xml >/dev/null; \"$0\" merge 1.xml --junit all.xml"},
    {"compare, with a test that the baseline lacks", "011111001",
     EARLIER "\"$0\" run --binding direct --test "
             "numeric.direct.scopy.offsets,numeric.direct.${ROUTINES#*,}.offsets" TARGET
             " --junit new.xml >/dev/null; \"$0\" compare old.xml new.xml"},
    {"bench", "011112201", "\"$0\" bench" SMALL TARGET},
    {"bench --cases", "011112111", "\"$0\" bench" OWN TARGET},
    {"bench --baseline", "011112111", "\"$0\" bench --threshold 10000" SMALL TARGET AGAINST_REAL},
    {"watch", "011111111",
     "\"$0\" watch $OPTIONS -- env LD_PRELOAD=$LIBRARY " APPLICATION " $TASK"},
};

static void gives_each_fault_its_status(void **state) {
    const command *row = *state;
    assert_int_equal(strlen(row->statuses), G_N_ELEMENTS(faults));
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *script = g_strdup_printf(
            "export FAULT='%s'; LIBRARY='%s' OPTIONS='%s' ROUTINES=%s TASK=%s; %s", faults[i].fault,
            faults[i].library, faults[i].options, faults[i].routines, faults[i].task, row->script);
        g_autoptr(finished) run = harness_shell(NULL, script);
        print_message("%s\n", faults[i].name);
        assert_status(run, row->statuses[i] - '0');
        g_autofree char *said = g_strconcat(run->out, run->err, NULL);
        assert_lacks(said, "clblast-conform: ");
        if (run->status != 0)
            assert_false(g_regex_match_simple("^(PASSED|NO REGRESSION|NOT SLOWER)", said,
                                              G_REGEX_MULTILINE, 0));
    }
}

static int write_inputs(G_GNUC_UNUSED void **state) {
    harness_write(
        "list.yaml",
        "defects: [{id: planted, summary: Off., routines: saxpy, failure: [value, crash]}]\n");
    harness_write("saxpy.txt", "saxpy n=9 alpha=2\n");
    harness_write("saxpy,sscal.txt", "saxpy n=9 alpha=2\nsscal n=9 alpha=2\n");
    return 0;
}

int main(void) {
    struct CMUnitTest tests[G_N_ELEMENTS(commands)];
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        tests[i] = (struct CMUnitTest){commands[i].name, gives_each_fault_its_status,
                                       .initial_state = (void *)&commands[i]};
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
