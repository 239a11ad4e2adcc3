#include "commands.h"

enum { USUAL_TIMEOUT = 180, FULL_TIMEOUT = 900 };

const command commands[] = {
    {"run",
     command_run,
     TAKES_SELECTION | TAKES_BINDING | TAKES_TARGET | TAKES_JUNIT,
     "",
     0,
     0,
     "Run the tests, print a verdict and write a JUnit report.",
     {"run", "Is this machine's CLBlast sound?", "run --device gpu",
      "The same, but fail if OpenCL offers no GPU.",
      "run --tier standard --clblast build/ --junit report.xml",
      "Test a library that you built, as CI would.", "run --routine gemm,isamax --group numeric",
      "Check the results of two routines."}},
    {"list",
     command_list,
     TAKES_SELECTION | TAKES_BINDING,
     "",
     0,
     0,
     "Print the ids of the selected tests. It needs no device.",
     {"list --tier standard --group cache", "The cache tests of the standard tier."}},
    {"devices", command_devices, 0, "", 0, 0, "Print the OpenCL devices.", {NULL}},
    {"replay",
     command_replay,
     TAKES_BINDING | TAKES_TARGET,
     "'CASE'",
     1,
     1,
     "Run one case, or the one test with that id, and print all that was found.",
     {"replay 'isamax n=3 x_offset=2 x_inc=2'", "One call, by both bindings."}},
    {NULL},
};

target *command_open_target(const options *given, GError **error) {
    bool machine_at_fault = false;
    return target_open(&given->target,
                       given->chosen.tier == TIER_FULL ? FULL_TIMEOUT : USUAL_TIMEOUT,
                       &machine_at_fault, error);
}
