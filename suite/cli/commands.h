/* The commands. Each returns its exit status, and sets `error` if that is EXIT_CANNOT for a reason
   that it has not printed. */
#pragma once

#include "options.h"

enum { EXIT_GREEN = 0, EXIT_RED = 1, EXIT_CANNOT = 2 };

typedef int command_function(options *given, GError **error);

command_function command_run, command_list, command_devices, command_replay;

typedef struct {
    const char *name;
    command_function *function;
    unsigned takes;
    const char *operands; /* as usage shows them */
    unsigned least_operands, most_operands;
    const char *summary;
    /* Pairs of a command line, without the program's name, and what it does. */
    const char *examples[12];
} command;

/* Ends in a row without a name. */
extern const command commands[];

/* Opens the target, with the doctor's advice added to a failure that is the machine's fault. */
target *command_open_target(const options *given, GError **error);
