/* A command that cannot do its job must not leave an earlier, perhaps green, report where its own
   was expected. The files are found without the parser, which stops at the first mistake. */
#pragma once

#include "commands.h"
#include "files.h"

enum { OUTPUT_JUNIT, OUTPUT_HTML, OUTPUT_KINDS };

typedef struct {
    struct {
        const char *path; /* NULL unless a file lies there that is no input */
        file_identity identity;
    } files[OUTPUT_KINDS];
    GStrv inputs; /* every other word of the command line, since any may name one */
} earlier_outputs;

/* Before the command starts. `arguments` begin with its name; `which` is NULL if that is unknown.
 */
earlier_outputs earlier_outputs_find(const command *which, char **arguments);
void earlier_outputs_clear(earlier_outputs *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(earlier_outputs, earlier_outputs_clear)

/* After it has failed: withdraws the files that it has not written. */
bool earlier_outputs_withdraw(const earlier_outputs *self, const char *reason, GError **error);
