/* Some scenarios also use devices that the user did not choose. Those must not decide the verdict
   if they are broken by themselves. */
#pragma once

#include "session.h"

/* Like session_run_scenario. If the scenario goes wrong, each such device gets the scenario's
   routine alone, and it is run again without those that fail, which a note names. */
outcome *other_devices_run_scenario(session *job, const target *tested,
                                    const worker_settings *settings, const test *which);
