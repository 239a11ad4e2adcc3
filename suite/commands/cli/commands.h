/* The commands. Each returns its exit status, and sets `error` if that is EXIT_CANNOT for a reason
   that it has not printed. */
#pragma once

#include "outputs.h"
#include "run.h"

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
    example examples[8];   /* ends in one without a line */
    const char *unused[4]; /* options that come with those it takes, and that its help omits */
} command;

extern const command command_run, command_bench, command_watch, command_list, command_devices,
    command_doctor, command_replay, command_defects, command_compare, command_merge,
    command_workaround;

/* Ends in NULL. */
extern const command *const commands[];

/* The limit for one call where --timeout gives none. */
double command_timeout(const options *given);

/* Opens the target. A failure that is the machine's fault goes through command_doctor_explain. */
target *command_open_target(const options *given, GError **error);

/* A request with what the command line says.  It adds to `properties`, an array of property. */
run_request command_request(const options *given, const measurement *how, const target *tested,
                            const GPtrArray *tests, GPtrArray *properties);

/* The outcomes that an interrupted run of all devices left beside the report, if there is one. */
outcome_store *command_open_progress(const options *given, const report *planned, GError **error);

/* Deletes them, unless the run was interrupted or its report is `unwritten`. `store` may be NULL.
 */
void command_close_progress(const options *given, outcome_store *store, bool unwritten);

/* How every command that has a report ends: it prints the verdict, writes the files and returns the
status. `before` may be NULL.  So may `record`, the text of a file of cases. */
int command_conclude(const options *given, const report *before, const report *results,
                     bool with_heading, const char *record, GError **error);

/* Adds the doctor's findings to the message of why a command cannot start. */
void command_doctor_explain(const options *given, GError **error);
