/* The supervisor's part of a binding: finding it, and preparing what a worker needs to open it. The
   folder of a binding NAME defines NAME_setup. */
#pragma once

#include "outcome.h"
#include "worker_process.h"

/* What a search found. Its strings are interned, and any may be NULL. */
typedef struct found_binding {
    bool selected;
    /* Why it cannot be tested. */
    const char *missing;
    /* For the binding's caller. */
    json_t *setup;
    /* What that caller describes; NULL unless the binding is tested. */
    json_t *loaded;
    const char *version; /* of its product */
    /* The file whose checksum tells one build of the product from another. */
    const char *native_file;
    /* Its options' values in full, as a replay repeats them. A report has the first. */
    const char *options[MOST_BINDING_OPTIONS];
    /* If applications load another CLBlast than the one that is tested: its SHA-256 in hex, and a
       sentence that says so. */
    const char *own_library_digest, *own_library_warning;
} found_binding;

/* NULL means that the run was interrupted. */
typedef outcome *scenario_runner(const worker_settings *where, const scenario *row, double timeout);

/* `given` has the values of the binding's options, in the order of its row. Any member may be 0. */
typedef struct {
    /* False if something that the user named is unusable. If the binding is just not there, that is
       for `missing` to say. */
    bool (*find)(found_binding *self, char *const *given, GError **error);
    /* Its caller has a `calibrate`. */
    bool calibrates;
    /* A CLBlast that comes with the binding: the word that --clblast takes for it, what a report
       calls it, and the function that makes it a file. */
    struct {
        const char *word, *title;
        char *(*unpack)(char *const *given, char **version, GError **error);
        /* A pattern for the path that an application loads it from. Its group is the version, with
           underscores for dots. */
        const char *unpacked_path;
    } own_library;
    /* For one with a process of its own: the command that takes the worker's set-up as a further
       argument. It may change the environment. */
    GStrv (*command)(const found_binding *self, char ***environment);
    /* If `path` is another build of its product, sets `given` to test that, and returns true. The
       new values are interned. */
    bool (*take_baseline)(const char *path, char **given);
    /* A sentence if the environment gives the user's own programs something else than the tests get
       on that device; else NULL. */
    const char *(*warning)(const GPtrArray *all_devices, const device *tested);
    /* For its scenarios that run without a worker. */
    scenario_runner *run_scenario;
    const complaint *complaints;
} binding_setup;

extern const binding_setup *const binding_setups[BINDING_COUNT];
