/* The table of options. */
#include "options.h"

#define LISTED(id, name, folder) " " #name ","
#define TEXT(member) OPTION_VALUE, offsetof(options, member), NO_FILE
#define TEXTS(member) OPTION_LIST, offsetof(options, member), NO_FILE
#define INPUT(member) OPTION_VALUE, offsetof(options, member), INPUT_FILE
#define INPUTS(member) OPTION_LIST, offsetof(options, member), INPUT_FILE
#define OUTPUT(member) OPTION_VALUE, offsetof(options, member), OUTPUT_FILE
#define SWITCH(member) NULL, OPTION_SWITCH, offsetof(options, member), NO_FILE

static const option_row fixed_rows[] = {
    {TAKES_SELECTION, "tier", "quick|standard|full", TEXT(tier),
     "quick (the default) checks a set-up, standard is for CI, and full is for a release."},
    {TAKES_SELECTION | TAKES_BENCH, "routine", "LIST", TEXTS(routines),
     "Functions, with commas between them; globs are allowed. gemm is every precision. A routine "
     "named here runs in every tier."},
    {TAKES_SELECTION, "group", "LIST", TEXTS(groups),
     "Out of numeric, arguments, constants, api, events, devices, threads, cache, tuning and "
     "loading."},
    {TAKES_SELECTION | TAKES_BENCH, "test", "LIST", TEXTS(ids),
     "Test ids or globs, such as 'numeric.jni.*.offsets'."},
    {TAKES_SELECTION | TAKES_AS_DEVICE | TAKES_DATABASE, "tuning", "PATH", INPUT(tuning),
     "Parameter sets for the tuning group: a tuner's JSON file, a folder or ZIP of them, or a "
     "CLBlast source tree. With --as-device, a source tree takes the place of the library's "
     "database."},
    {TAKES_BENCH, "tuning", "PATH", INPUT(tuning),
     "A tuner's JSON file, or a folder or ZIP of them, to time against the device's own "
     "parameters."},
    {TAKES_SELECTION | TAKES_BENCH, "cases", "FILE", INPUT(cases),
     "Your own calls, one case on each line, in place of the generated ones. `watch --record` "
     "writes such a file."},
    {TAKES_SELECTION, "tuning-since", "OLD", INPUT(tuning_since),
     "Only the sets that this older source tree lacks. With --as-device, compare with its "
     "database."},
    {TAKES_SELECTION | TAKES_BENCH, "shard", "I/N", TEXT(shard), "Slice I of N, counted from 1."},
    {TAKES_RUN, "defect", "ID[,ID]", TEXTS(target.asked_defects),
     "Is this known defect fixed? Runs the tests, precisions and emulated devices on which it can "
     "show, whatever the library's version, and fails if it does."},
    {TAKES_RUN, "failed", "REPORT", INPUT(failed),
     "The tests that were red in that report, with its tier, seed and devices."},
    {TAKES_RUN, "changed", SWITCH(changed),
     "With a CLBlast as --baseline, run only the cases for which the two libraries give the driver "
     "different work."},
    {TAKES_RUN, "explore", "SECONDS", TEXT(explore),
     "Random cases for that long, in place of the generated ones. --seed repeats them."},
    {TAKES_RUN, "record", "FILE", OUTPUT(record),
     "With --explore, write the smallest failing cases, for run --cases."},
    {TAKES_RUN, "coverage", "FILE", OUTPUT(coverage),
     "Write the lines and branches of CLBlast's kernels that ran, as an lcov tracefile."},
    {TAKES_RUN, "source", "TREE", INPUT(source),
     "The CLBlast source tree whose files --coverage counts."},
    {TAKES_BINDING, "binding", "LIST", TEXTS(bindings),
     "Some of" BINDINGS(
         LISTED) " or all; repeatable. With all, the default, a binding that is not there is "
                 "skipped; for one that is named, that is an error. Those from cblas on are for "
                 "--library, and ludovic means the five of dev.ludovic.netlib."},
    {TAKES_BINDING, "seed", "N", TEXT(seed), "Another data set; the default is 1."},
    {TAKES_TARGET | TAKES_AS_DEVICE | TAKES_DATABASE, "clblast", "FILE", INPUT(target.clblast),
     "A shared library with CLBlast's C API, a build folder, an install prefix, or 'bundled' for "
     "the jar's own. The default is the system's."},
    {TAKES_LIBRARY, "library", "FILE", INPUT(library),
     "Any BLAS in place of that: OpenBLAS, BLIS, MKL, a CLBlast or another, as a shared library or "
     "an install prefix."},
    {TAKES_LIBRARY, "library-version", "V", TEXT(target.clblast_version),
     "Its version, where the library does not tell."},
    {TAKES_TARGET | TAKES_WATCH, "clblast-version", "V", TEXT(target.clblast_version),
     "CLBlast's version, where the file's real name does not tell."},
    {.set = TAKES_TARGET}, /* the bindings' own options */
    {TAKES_TARGET, "device", "SPEC", TEXTS(target.devices),
     "P:D, gpu, cpu, part of a name, or all; repeatable. The default is the first GPU, else the "
     "first device."},
    {TAKES_AS_DEVICE, "as-device", "NAME|all", TEXTS(target.as_devices),
     "Make the library take the real device for this one of its database, such as 'RTX 4090'; "
     "repeatable. With "
     "all, each of them in turn. For a host library it names a kernel set, such as Haswell."},
    {TAKES_DATABASE, "database", SWITCH(database),
     "Print the devices of CLBlast's database, which --as-device "
     "takes."},
    {TAKES_TARGET, "jobs", "N", TEXT(jobs),
     "Worker processes. The default is one for each core that the process may use, up to 8."},
    {TAKES_TARGET | TAKES_WATCH, "timeout", "SECONDS", TEXT(timeout),
     "The limit for one call, without the time that the driver takes to compile. The default is "
     "180, or 900 in the full tier, or 10 for a host library, and grows for very large products."},
    {TAKES_TARGET, "compile-timeout", "SECONDS", TEXT(compile_timeout),
     "The limit for compiling one program. The default is 1800."},
    {TAKES_TARGET | TAKES_WATCH, "known-defects", "FILE", INPUTS(target.defect_files),
     "Your own list, in addition to the one that is shipped; repeatable."},
    {TAKES_TARGET | TAKES_WATCH, "no-known-defects", SWITCH(target.no_known_defects),
     "Show raw verdicts."},
    {TAKES_FAIL_ON, "fail-on", "ID[,ID]", TEXTS(target.fail_on),
     "Known defects that are failures in this run; the others stay excused. It adds no test, so "
     "ask --defect whether one is fixed. `defects` lists the "
     "ids."},
    {TAKES_TARGET, "fast-compile", SWITCH(target.fast_compile),
     "On PoCL, optimise kernels less, which saves time. The quick tier implies it."},
    {TAKES_BASELINE, "baseline", "OLD", INPUT(baseline),
     "What to compare with: for run, a report, another libclblast, an older JOCLBlast jar, or a "
     "Python with another pyclblast; for doctor --jar, an older jar."},
    {TAKES_BENCH, "baseline", "OLD", INPUT(baseline),
     "Another library to time by turns with this one, named as for --clblast."},
    {TAKES_BENCH, "threshold", "PERCENT", TEXT(threshold),
     "How much longer than the baseline's a call may take. The default is 20."},
    {TAKES_BENCH, "time-limit", "SECONDS", TEXT(time_limit),
     "After this long, a round makes do with three samples of a call. The default is 2."},
    {TAKES_WATCH, "as-device", "NAME", TEXTS(target.as_devices),
     "Make the program and its CLBlast take the real device for this one of CLBlast's database, "
     "such as 'RTX 4090'."},
    {TAKES_WATCH, "clblast", "FILE", INPUT(target.clblast),
     "The library in which --as-device looks NAME up, named as for run. It does not change which "
     "one the program loads. The default is the one that the program links, or else the system's."},
    {TAKES_WATCH, "tuning", "TREE", INPUT(tuning),
     "A CLBlast source tree in which --as-device looks NAME up. Its parameters replace those of "
     "the program's library."},
    {TAKES_WATCH, "record", "FILE", OUTPUT(record),
     "Write the program's distinct calls as cases, for run --cases and bench --cases."},
    {TAKES_WATCH, "check-all", SWITCH(check_all),
     "Check every call. The default is the first three of each shape, and a sample of the rest."},
    {TAKES_WATCH, "check-out-of-order", SWITCH(check_out_of_order),
     "Also check calls on an out-of-order queue, as llama.cpp has. Each check waits for all that "
     "the queue holds, which can hide a missing wait in the program."},
    {TAKES_WATCH, "show-data", SWITCH(show_data),
     "Quote the values of wrong elements. Without this, no report has any of the program's data."},
    {TAKES_EMIT, "emit", "c|java|cxx|netlib|python", TEXT(emit),
     "Print a standalone program for the case, and do not run it."},
    {TAKES_WORKAROUND, "emit", "c|java|python", TEXT(emit),
     "The language of the file. The one in C also compiles as C++."},
    {TAKES_WORKAROUND, "routine", "LIST", TEXTS(routines),
     "Only the kernels and precisions of these functions, with commas between them."},
    {TAKES_WORKAROUND, "cases", "FILE", INPUT(cases),
     "Only those of the functions in this file of your own calls. `watch --record` writes one."},
    {TAKES_WORKAROUND, "baseline", "OLD", INPUT(baseline),
     "An older library, whose parameters are restored where they are faster and right."},
    {TAKES_DOCTOR, "jar", "FILE", INPUT(jar),
     "Audit this jar's native libraries, for every platform, without running its code."},
    {TAKES_DOCTOR | TAKES_JSON, "json", SWITCH(json), "Print JSON."},
    {TAKES_VERBOSE, "verbose", SWITCH(verbose),
     "Print the whole verdict: every known defect with its workaround, the notes, and the counts "
     "of each binding."},
    {TAKES_JUNIT, "junit", "FILE", OUTPUT(junit),
     "Where to write JUnit XML. For run the default is clblast-conform.xml."},
    {TAKES_HTML, "html", "FILE", OUTPUT(html), "Where to write a self-contained web page."},
};

static void add_rows_of_binding(GArray *rows, binding_id id) {
    for (size_t i = 0; i < MOST_BINDING_OPTIONS && bindings[id]->options[i].name; i++) {
        const binding_option *own = &bindings[id]->options[i];
        option_row row = {.set = TAKES_TARGET,
                          .name = own->name,
                          .value = own->value,
                          .kind = OPTION_VALUE,
                          .file = INPUT_FILE,
                          .offset = offsetof(options, target.of_binding) +
                                    sizeof(char *) * (id * (size_t)MOST_BINDING_OPTIONS + i),
                          .help = own->help};
        if (binding_option_owner(id, i) == id)
            g_array_append_val(rows, row);
    }
}

static void *list_rows(G_GNUC_UNUSED void *unused) {
    GArray *rows = g_array_new(true, true, sizeof(option_row));
    for (const option_row *row = fixed_rows; row < fixed_rows + G_N_ELEMENTS(fixed_rows); row++) {
        if (row->name)
            g_array_append_vals(rows, row, 1);
        else
            FOR_EACH_BINDING (id)
                add_rows_of_binding(rows, id);
    }
    return g_array_free(rows, false);
}

const option_row *option_rows(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_rows, NULL);
}
