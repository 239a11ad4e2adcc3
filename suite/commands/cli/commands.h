/* The commands. Each returns its exit status, and sets `error` if that is EXIT_CANNOT for a reason
   that it has not printed. */
#pragma once

#include "options.h"

enum { EXIT_GREEN = 0, EXIT_RED = 1, EXIT_CANNOT = 2 };

typedef struct {
    const char *line; /* without the program's name */
    const char *purpose;
} example;

typedef struct {
    const char *name;
    int (*function)(options *given, GError **error);
    unsigned takes;
    const char *summary;
    const char *operands; /* as usage shows them, or NULL */
    unsigned least_operands, most_operands;
    example examples[8]; /* ends in one without a line */
} command;

extern const command command_run, command_bench, command_watch, command_list, command_devices,
    command_doctor, command_replay, command_defects, command_compare, command_merge;

/* Ends in NULL. */
extern const command *const commands[];

/* The limit for one call where --timeout gives none. */
double command_timeout(const options *given);

/* Opens the target. A failure that is the machine's fault goes through command_doctor_explain. */
target *command_open_target(const options *given, GError **error);

/* Adds the doctor's findings to the message of why a command cannot start. */
void command_doctor_explain(const options *given, GError **error);
