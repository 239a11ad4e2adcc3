#include "commands.h"

void command_doctor_explain(G_GNUC_UNUSED const options *given, G_GNUC_UNUSED GError **error) {}

static int doctor(G_GNUC_UNUSED options *given, GError **error) {
    fail_with(error, "doctor is not implemented");
    return EXIT_CANNOT;
}

const command command_doctor = {
    .name = "doctor",
    .function = doctor,
    .takes = TAKES_TARGET | TAKES_DOCTOR | TAKES_BASELINE | TAKES_JUNIT,
    .summary = "Name the cause and the fix of a broken set-up.",
};
