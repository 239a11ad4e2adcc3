/* The one writer of a command's files. It replaces nothing that the command reads, nothing
   read-only and no program. What it does replace goes to FILE.previous, and leaves its permissions
   behind. */
#pragma once

#include "options.h"
#include "overview.h"

#define OUTPUTS_OF_RUN "clblast-conform.xml"

typedef struct outputs outputs;

/* What a command has to write. Any member may be NULL. */
typedef struct {
    const report *results;
    const overview *shown;
    const char *record;
    const char *tracefile; /* the writer fills this in */
} output_content;

/* For the files that the options name, even if the command line has a mistake. If the report is to
   replace the baseline, it goes to FILE.rejected unless the run is green. */
outputs *outputs_new(const options *given);
void outputs_free(outputs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outputs, outputs_free)

/* Sends it there even if the run is green. */
void outputs_spare_baseline(outputs *self);

/* Fails unless each may be written. If a report goes to standard output, calls the function below.
 */
bool outputs_claim(outputs *self, GError **error);

/* All text that is printed from now on goes to standard error, and not to an output. */
bool outputs_keep_standard_output(outputs *self, GError **error);

/* For a command that prints a file: its `record` goes to standard output, and nothing else does. */
bool outputs_print_record(outputs *self, GError **error);

/* An earlier result must not pass for this command's. Each that lies in an output's place gives way
   to one in which nothing has run, with the `reason`. */
bool outputs_withdraw(outputs *self, const char *reason, GError **error);

/* Before any test runs: writes `pending`, in which none has. So a bad path shows at once, and a run
   that is killed leaves nothing green. */
bool outputs_reserve(outputs *self, const report *pending, GError **error);

/* Takes over the text for --coverage. Until then, and with NULL, that file counts nothing. */
void outputs_take_tracefile(outputs *self, char *text);

/* The two steps that end a command: saying where its files are, and writing them. */
void outputs_announce(outputs *self, output_content content);
bool outputs_write(outputs *self, output_content content, GError **error);

/* A file beside the report, with this ending; NULL if the report goes to a stream. */
char *outputs_beside_report(const outputs *self, const char *ending);

/* Gives such a file the report's permissions. `path` may be NULL. */
void outputs_guard_as_report(const outputs *self, const char *path);
