#include "commands.h"
#include "doctor.h"
#include "native_file.h"

#include <stdio.h>

void command_doctor_explain(const options *given, GError **error) {
    g_autoptr(diagnosis) found =
        error && *error ? doctor_examine(&given->target, true, NULL) : NULL;
    if (!found)
        return;
    g_autofree char *faults = diagnosis_faults_text(found);
    g_autoptr(GError) bare = g_steal_pointer(error);
    if (*faults)
        fail_with(error, "%s\n\nThe doctor found:\n%s", bare->message, g_strchomp(faults));
    else
        fail_with(error, "%s\n\n`clblast-conform doctor` examines the set-up in full.",
                  bare->message);
}

static int diagnose(const options *given, GError **error) {
    if (given->baseline && !given->jar) {
        fail_with(error, "--baseline needs --jar with the newer jar");
        return EXIT_CANNOT;
    }
    if (given->jar && native_is_foreign(NATIVE_ELF)) {
        fail_with(error, "--jar reads the natives of every system, which works only on Linux; "
                         "`doctor --classpath` checks those of this one");
        return EXIT_CANNOT;
    }

    g_autoptr(diagnosis) found = given->jar ? doctor_audit(given->jar, given->baseline, error)
                                            : doctor_examine(&given->target, false, error);
    if (!found)
        return EXIT_CANNOT;
    g_autofree char *text = given->json ? diagnosis_json(found) : diagnosis_text(found);
    fputs(text, stdout);
    g_autoptr(report) results = diagnosis_report(found);
    g_autoptr(overview) shown = overview_new(NULL, results);
    return outputs_write(given->outputs, (output_content){results, shown}, error) ? shown->status
                                                                                  : EXIT_CANNOT;
}

static int doctor(options *given, GError **error) {
    g_autoptr(GError) problem = NULL;
    int status = diagnose(given, &problem);
    g_autofree char *message = problem ? diagnosis_mask(problem->message) : NULL;
    if (message)
        fail_with(error, "%s", message);
    return status;
}

const command command_doctor = {
    .name = "doctor",
    .function = doctor,
    .takes = TAKES_TARGET | TAKES_DOCTOR | TAKES_BASELINE | TAKES_JUNIT,
    .summary = "Name the cause and the fix of a broken set-up.",
    .examples = {{"doctor", "Why does OpenCL, CLBlast or a binding not work here?"},
                 {"doctor --classpath 'app/lib/*' --json", "The same for an application's jars."},
                 {"doctor --clblast stage/usr", "Check a package of CLBlast, as a build finds it."},
                 {"doctor --jar new.jar --baseline old.jar",
                  "Check a release's natives for every platform."}},
};
