/* Planted faults in a stand-in for a host library, through each binding and each command. */
#include "harness.h"

#define WITH(name) " --library " STAND_INS "/lib" name "_blas.so"
#define DIVIDED "replay 'dgemm m=201 n=201 k=2 alpha=3 beta=2' --binding cblas" PLAIN
#define PLAIN WITH("plain")
#define NAMED WITH("named")
#define AXPY " --routine daxpy --group numeric"
#define INFINITE PLAIN " --tier standard --test numeric.cblas.daxpy.infinity"
#define OLD " --baseline " STAND_INS "/libwide_blas.so"

/* `said` and `unsaid` are parts of the output; the second may be NULL. */
typedef struct {
    const char *name, *fault, *arguments;
    int status;
    const char *said, *unsaid;
} trial;

static const trial trials[] = {
    {"an unknown BLAS is tested", "", "run" PLAIN " --group numeric", 0, "5 computed", "Device"},
    {"32-bit integers", "", "run" PLAIN AXPY, 0, "32-bit integers, and names such as cblas_dgemm"},
    {"64-bit integers under the same names", "", "run" WITH("wide") " --group numeric", 0,
     "64-bit integers"},
    {"affixes, and the results of f2c", "", "run" WITH("f2c"), 0,
     "64-bit integers, and names such as my_dgemm_x64"},
    {"all three of those functions", "", "run" WITH("f2c") " --routine daxpy,sdot,zdotu", 0,
     "Through: the Fortran interface"},
    {"a convention that cannot be told", "dot_is_seven", "run" PLAIN " --routine sdot", 2,
     "no call showed how", "FAIL"},
    {"a binding that the library lacks", "", "run" WITH("f2c") " --binding cblas", 2,
     "has no cblas_ names"},
    {"a routine that it lacks", "", "run" PLAIN " --routine daxpy,dsymm", 2,
     "this library lacks the function"},

    {"both interfaces", "last_element", "run" PLAIN AXPY, 1, "the fault lies in the library"},
    {"CBLAS alone", "c_last_element", "run" PLAIN AXPY, 1, "the fault lies in CBLAS",
     "numeric.fortran"},
    {"Fortran alone", "f_last_element", "run" PLAIN AXPY, 1,
     "the fault lies in the Fortran interface", "numeric.cblas"},
    {"Fortran with affixes", "last_element", "run" WITH("f2c") AXPY, 1,
     "The smallest case found: 'daxpy n=2"},
    {"a read past the end", "reads_past", "run" PLAIN AXPY, 1, "read past the end of the x array"},
    {"a read before the start", "reads_before", "run" PLAIN AXPY, 1,
     "read before the start of the x array"},
    {"a crash", "crash", "run" PLAIN " --test numeric.cblas.daxpy.sizes", 1, "during the call"},
    {"a hang", "hang", "run" PLAIN " --test numeric.cblas.daxpy.offsets --timeout 1", 1,
     "did not finish"},
    {"a crash at exit", "crash_at_exit", "run" PLAIN " --test numeric.cblas.daxpy.sizes", 1,
     "at exit"},
    {"one element of a large product", "large",
     "run" PLAIN " --tier standard --test numeric.cblas.dgemm.blocks", 1, "1 of 4"},
    {"its own threads", "threads", "run" NAMED " --tier standard --test numeric.cblas.dgemm.blocks",
     1, "threads is more than 1"},
    {"calls that overlap", "race", "run" PLAIN " --test threads.cblas.dgemm.together", 1,
     "of thread"},
    {"calls that overlap, and are right", "", "run" PLAIN " --test 'threads.cblas.dgemm.*'", 0,
     "3 passed"},
    {"a fork", "fork", "run" PLAIN " --tier standard --test threads.fortran.daxpy.after_fork", 1,
     "in the child of a fork"},

    {"one kernel set of two", "in_first_set", "run" NAMED AXPY " --as-device all", 1,
     "Kernel sets: 1 right, 0 wrong by known defects, 1 wrong otherwise"},
    {"the other set", "in_first_set", "run" NAMED AXPY, 0, "Other, as the library reports"},
    {"a set by its name", "in_first_set", "run" NAMED AXPY " --as-device " FIRST_SET, 1,
     "--as-device " FIRST_SET},
    {"a set that is not taken", "", "run" NAMED AXPY " --as-device Core2", 2, "Core2", "PASSED"},
    {"a misspelt set", "", "run" NAMED AXPY " --as-device Haswel", 2, "did you mean 'Haswell'"},
    {"a library without sets", "", "run" PLAIN AXPY " --as-device all", 2, "knows no kernel sets"},

    {"replay", "last_element", "replay 'daxpy n=3'" PLAIN, 1, "cblas_daxpy: 1 of 3"},
    {"--cases", "last_element", "run --cases calls.txt" PLAIN, 1, "your own calls went wrong"},
    {"--cases with a routine of CLBlast", "", "run --cases other.txt" PLAIN, 2,
     "has no such function"},
    {"--explore", "last_element", "run --explore 1 --routine daxpy" PLAIN, 1, "FAILED"},
    {"--explore, without a fault", "", "run --explore 2 --routine daxpy,dgemm" NAMED, 0, "PASSED"},
    {"--baseline", "", "run" PLAIN AXPY OLD, 0, "NO REGRESSION"},
    {"a regression", "",
     "run" PLAIN AXPY " --junit old.xml >/dev/null; FAULT=last_element \"$0\" run" PLAIN AXPY
     " --baseline old.xml",
     1, "REGRESSED"},
    {"--failed", "in_first_set",
     "run" NAMED AXPY
     " --as-device all --junit red.xml >/dev/null; \"$0\" run --failed red.xml" NAMED,
     1, "--as-device " FIRST_SET},
    {"--failed without the library", "last_element",
     "run" PLAIN AXPY " --junit red.xml >/dev/null; \"$0\" run --failed red.xml", 2,
     "name the one to test with --library"},
    {"shards", "",
     "run" PLAIN AXPY " --shard 1/2 --junit 1.xml; \"$0\" run" WITH("wide") AXPY
     " --shard 2/2 --junit 2.xml; \"$0\" merge 1.xml 2.xml --junit all.xml",
     2, "library"},
    {"bench", "", "bench --routine daxpy --test '*.small'" WITH("f2c"), 0, "1 call timed"},
    {"bench with a baseline", "",
     "bench --threshold 10000 --routine dgemm --test '*.small'" PLAIN OLD, 0, "NOT SLOWER"},
    {"bench of a wrong result", "last_element", "bench --routine daxpy --test '*.small'" PLAIN, 1,
     "FAILED"},
    {"a listed defect", "last_element", "run --known-defects list.yaml" PLAIN AXPY, 0, "[planted]"},
    {"NaN for an infinity", "loses_infinity", "run" INFINITE, 1, "should be"},
    {"that as a listed defect", "loses_infinity", "run --known-defects nan.yaml" INFINITE, 0,
     "PASSED"},
    {"NaN beside an infinity", "spreads_infinity", "run --known-defects nan.yaml" INFINITE, 1,
     "not the known defect planted"},
    {"a sum in single precision", "sums_in_single", "run --routine dsdot" PLAIN, 1, "FAILED"},
    {"that as OpenBLAS's defect", "sums_in_single", "run --routine dsdot" NAMED, 0, "PASSED"},
    {"a larger error there", "dsdot_is_off", "run --routine dsdot" NAMED, 1,
     "not the known defect openblas-dsdot-sums-in-single"},
    {"a rounded sum of integers", "divides", DIVIDED, 1, "no rounding is possible"},
    {"that as a listed defect", "divides", DIVIDED " --known-defects rounds.yaml", 0,
     "known defect"},
    {"a larger error among its cases", "large", DIVIDED " --known-defects rounds.yaml", 1,
     "not the known defect planted"},
    {"a defect of another library", "last_element", "run --known-defects of_blis.yaml" PLAIN AXPY,
     1, "FAILED"},
    {"--defect finds the set", "in_first_set",
     "run --known-defects of_set.yaml --tier quick --defect planted" NAMED, 1, "NOT FIXED"},
    {"--defect, once it is fixed", "",
     "run --known-defects of_set.yaml --tier quick --defect planted" NAMED, 0, "GONE"},

    {"an option of CLBlast", "", "run --device gpu" PLAIN, 2, "--device is for CLBlast"},
    {"a binding of CLBlast", "", "run --binding jni" PLAIN, 2, "one of CLBlast's"},
    {"a CLBlast by --library", "", "list --routine saxpy --library " CLBLAST, 0,
     "numeric.direct.saxpy", "cblas.saxpy"},
    {"a CLBlast as the baseline", "", "run" PLAIN " --baseline " CLBLAST, 2, "is a CLBlast"},
    {"a file that is no library", "", "run --library calls.txt", 2, "is not a shared library"},
    {"a library that is no BLAS", "",
     "run --library $(ldd \"$0\" | grep -o '/[^ ]*libjansson[^ ]*')", 2, "is no BLAS"},
    {"a folder with two", "",
     "--version; mkdir two; cp " STAND_INS "/libplain_blas.so two/libblis.so; cp two/libblis.so "
     "two/libgslcblas.so; \"$0\" run --library two",
     2, "holds several libraries"},
    {"a routine that CLBlast lacks", "", "list --routine csscal", 2,
     "--library tests another BLAS"},
};

static void ends_as_its_row_says(void **state) {
    const trial *row = *state;
    g_autofree char *script =
        g_strdup_printf("exec 2>&1; export FAULT=%s; \"$0\" %s", row->fault, row->arguments);
    g_autoptr(finished) run = harness_shell(WORDS("OPENBLAS_CORETYPE"), script);
    assert_status(run, row->status);
    assert_contains(run->out, row->said);
    if (row->unsaid)
        assert_lacks(run->out, row->unsaid);
}

static int write_inputs(G_GNUC_UNUSED void **state) {
#define LIST(keys)                                                                                 \
    "defects: [{id: planted, summary: Off., routines: daxpy, failure: [value, nan]" keys "}]\n"
    harness_write("list.yaml", LIST(""));
    harness_write("rounds.yaml", "defects: [{id: planted, summary: Rounds., blas: {}, routines: "
                                 "dgemm, failure: value, prediction: scalars-divided}]\n");
    harness_write("nan.yaml", LIST(", prediction: infinity-lost"));
    harness_write("of_blis.yaml", LIST(", blis: {}"));
    harness_write("of_set.yaml", LIST(", openblas: {since: 9.9}, devices: " FIRST_SET));
    harness_write("calls.txt", "daxpy n=9 alpha=2\n");
    harness_write("other.txt", "daxpy n=9\ndomatcopy m=2 n=2\n");
    return 0;
}

int main(void) {
    struct CMUnitTest tests[G_N_ELEMENTS(trials)];
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++)
        tests[i] = (struct CMUnitTest){trials[i].name, ends_as_its_row_says,
                                       .initial_state = (void *)&trials[i]};
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
