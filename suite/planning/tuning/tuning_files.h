/* Parameter sets that a user brings. */
#pragma once

#include "tuning_sets.h"

/* Reads a tuner's JSON file, a folder or ZIP of them, or a CLBlast source tree, into a new array of
   tuning_set. JSON files of other programs in a folder or ZIP are passed over. With `since`,
   another such path, only the sets that it lacks are kept. */
GPtrArray *tuning_files_read(const char *path, const char *since, GError **error);

/* The JSON file that one of CLBlast's tuners writes. */
typedef struct {
    tuning_set set; /* the parameters that the tuner found best, with the file as their origin */
    /* The two stages of a reduction are tuned apart. For the file of one stage, this is 1 or 2, and
       the other stage has a usual size; otherwise it is 0. */
    unsigned stage;
} tuner_result;

/* An error names the file as `name`. */
bool tuning_json_read(const char *name, GBytes *contents, tuner_result *found, GError **error);

/* Whether a tuner wrote the file, even if it is now damaged: by its name, or by its `contents`,
   which are NULL if they cannot be read. */
bool tuning_json_is_tuners(const char *name, GBytes *contents);
