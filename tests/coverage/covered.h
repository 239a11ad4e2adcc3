/* Runs with --coverage on PoCL and the system's CLBlast. */
#pragma once

#include "trial.h"

/* Writes a stand-in for that library's source tree, and returns its root. Each long text in the
   library becomes one file, so the files are not CLBlast's: most join several of those. `without`
   leaves out the files that have that word, unless it is NULL. */
const char *stand_in_tree(const char *name, const char *without);

/* `run` with these cases and further options, which writes report.xml and out.info. A NULL `tree`
   is the whole stand-in. */
finished *covered_run(const char *const *environment, const char *tree, const char *cases,
                      const char *options);

/* The text of out.info. */
const char *tracefile(void);

#define RAN(function) "FNDA:1," function "\n"
#define NEVER_RAN(function) "FNDA:0," function "\n"
