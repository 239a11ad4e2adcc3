/* The report files of a command. */
#pragma once

#include "comparison.h"
#include "options.h"

#define OUTPUTS_OF_RUN "clblast-conform.xml"

/* Before any command: refuses an output that another option names as an input. If a report goes to
   standard output, and that is no terminal, all other text goes to standard error from now on. */
bool outputs_claim(options *given, GError **error);

/* Whether a path, which may be NULL, leads to one of the `files`. */
bool outputs_among(const char *path, const char *const *files);

/* Fails if one file is named as both outputs, or as an output and one of the `inputs`. */
bool outputs_check(const options *given, const char *const *inputs, GError **error);

/* Before any test runs: moves earlier files to FILE.previous and writes `pending`, in which no
   test has run. So a bad path shows at once, and a run that is killed leaves nothing green. */
bool outputs_reserve(const options *given, const report *pending, GError **error);

/* The same before a device is known, and only for files that exist. */
bool outputs_retire(const options *given, const GPtrArray *tests, GError **error);

/* Moves a report or page to FILE.previous, or further if that is one of the `inputs`. In its place
   goes one in which nothing has run, with the `reason`. */
bool outputs_withdraw(const char *path, bool is_page, const char *const *inputs, const char *reason,
                      GError **error);

/* Writes the files and says where they are. */
bool outputs_write(const options *given, const report *results, GError **error);

/* The same, with `changes` on the page. */
bool outputs_write_changes(const options *given, const report *results, const comparison *changes,
                           GError **error);

/* For a command that reserved nothing: also moves earlier files aside. `changes` may be NULL. */
bool outputs_replace(const options *given, const report *results, const comparison *changes,
                     GError **error);
