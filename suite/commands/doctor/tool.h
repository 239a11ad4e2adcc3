/* The tools of a user's build, such as cmake and cc. */
#pragma once

#include "stages.h"

typedef struct {
    bool installed;
    const char *printed; /* interned */
    const char *problem; /* how it ended and what it said, unless it succeeded; interned */
} tool_result;

/* The command's first word is looked for in PATH. `settings`, NAME=VALUE, may be NULL. */
tool_result tool_run(const examination *self, const char *const *command,
                     const char *const *settings);

#define TOOL_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A path in the private temporary folder; with a `text`, that file is written. Interned. */
const char *tool_file(const char *name, const char *text);
