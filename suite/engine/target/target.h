/* What is tested: a library, the bindings that reach it, and devices. */
#pragma once

#include "binding_setup.h"
#include "defects.h"
#include "device_database.h"
#include "libraries.h"

/* As the user gave them; any may be 0. */
typedef struct {
    char *clblast, *clblast_version; /* the library, of whichever kind */
    bool on_host;                    /* it is a host library */
    char *of_binding[BINDING_COUNT][MOST_BINDING_OPTIONS];
    GStrv devices, as_devices;
    /* With `as_devices`: the source tree whose database replaces the library's, and an older one,
       so that only the devices whose parameters differ are meant. */
    const char *tree, *older_tree;
    int jobs;
    double timeout, compile_timeout;
    GStrv defect_files, fail_on, asked_defects;
    gboolean no_known_defects;
    gboolean fast_compile;
    /* A bit for each binding_id: those to use, where 0 is all; and those that the user named. Any
     * other is skipped if it is missing. */
    unsigned bindings, named_bindings;
} target_options;

typedef struct {
    const target_options *options;
    const library_row *kind;
    binding_id reference; /* the binding that describes the library, and that `bench` times */
    char *library;        /* the file that workers load */
    char *library_name;   /* the same, as a report names it */
    char *version;        /* NULL if unknown */
    found_binding bindings[BINDING_COUNT];
    /* What the reference binding has loaded, as the worker's describe.h lists it. */
    const json_t *loaded;
    GPtrArray *all_devices, *devices; /* device */
    GPtrArray *emulated;              /* emulated_device; NULL without --as-device */
    device_database *database;        /* where those come from; it may be NULL for a baseline */
    device_database *built_in;        /* the library's own, while a source tree's takes its place */
    GPtrArray *defects;               /* defect */
    char *fail_on;                    /* the ids of those that are failures, with commas; or NULL */
    char *asked; /* likewise, those of them that --defect names, which count in every version */
    /* The same as `defects`, or with --no-known-defects the shipped ones, which excuse nothing. */
    GPtrArray *listed;
    double timeout;
    unsigned jobs;
    child *waker; /* keeps a driver that sleeps awake between workers; or NULL */
} target;

/* Checks all that can be checked before a test runs. `usual_timeout` applies if none was given. On
   failure, `machine_at_fault` says whether the cause lies in the set-up and not in the options. */
target *target_open(const target_options *options, double usual_timeout, bool *machine_at_fault,
                    GError **error);
void target_free(target *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(target, target_free)

/* Fails if the driver of a device cannot write its kernel cache, as on a disk that has filled up.
 */
bool target_check_caches(const target *self, GError **error);

/* The defects that are shipped for that library and the user's, as `options` ask for them. */
bool target_read_defects(const target_options *options, const library_row *kind, GPtrArray *defects,
                         GError **error);

/* As --defect does. */
void target_ask_about(target *self, const defect *known);

/* Whether --fail-on names the defect. */
bool target_fails_on(const target *self, const defect *known);

/* The files that the bindings' options name. */
GStrv target_binding_inputs(const target_options *options);

/* The binding whose own copy of CLBlast a value of --clblast means, or BINDING_COUNT. */
binding_id target_library_owner(const char *clblast);

/* The file that a --clblast option means; `version` is set if the option tells it. */
char *target_find_library(const target_options *options, char **version, GError **error);

/* Whether a value of --library means a host library, and no CLBlast. It fails if it means none. */
bool target_names_host_library(const char *given, bool *on_host, GError **error);

/* The release that a library's real path tells, or NULL. */
char *target_version_in_name(const char *path);

/* For target_open. Looks for the files of the selected bindings. One that is named must be there.
 */
bool target_find_bindings(target *self, GError **error);

/* What a worker with these settings says of the binding; NULL with an error if it cannot open it.
 */
json_t *target_describe(const target *self, binding_id id, const emulated_device *as,
                        GError **error);

/* Has a worker open each of them, once the target has its devices. */
bool target_open_bindings(target *self, GError **error);
