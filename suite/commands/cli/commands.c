#include "commands.h"

#include "emulation.h"

const command *const commands[] = {&command_run,
                                   &command_bench,
                                   &command_watch,
                                   &command_list,
                                   &command_devices,
                                   &command_doctor,
                                   &command_defects,
                                   &command_replay,
                                   &command_compare,
                                   &command_merge,
                                   NULL};

double command_timeout(const options *given) {
    return plan_budget(&given->chosen)->timeout;
}

target *command_open_target(const options *given, GError **error) {
    bool machine_at_fault = false;
    g_autoptr(target) opened =
        target_open(&given->target, command_timeout(given), &machine_at_fault, error);
    if (!opened && machine_at_fault)
        command_doctor_explain(given, error);
    return opened && (!given->target.as_device || emulation_choose(opened, NULL, error))
               ? g_steal_pointer(&opened)
               : NULL;
}
