/* What is tested: a library, perhaps a Java binding, and devices. */
#pragma once

#include "defects.h"
#include "worker_process.h"

/* As the user gave them; any may be 0. */
typedef struct {
    char *clblast, *clblast_version;
    char *classpath, *java_home;
    GStrv devices;
    int jobs;
    double timeout, compile_timeout;
    GStrv defect_files, fail_on;
    gboolean no_known_defects;
    gboolean fast_compile;
    /* A bit for each binding_id; 0 is both, with JNI skipped where Java is missing. */
    unsigned bindings;
} target_options;

typedef struct {
    const target_options *options;
    char *library;      /* the file that workers load */
    char *library_name; /* the same, as a report names it */
    char *version;      /* NULL if unknown */
    java_setup java;
    /* From the worker: "header", "jni_calls", "java_version", "bridged" and "declared_differently".
     */
    json_t *loaded;
    size_t convention;
    GPtrArray *all_devices, *devices; /* device */
    GPtrArray *defects;               /* defect */
    char *fail_on;                    /* the ids of those that are failures, with commas; or NULL */
    double timeout;
    unsigned jobs;
} target;

/* Checks all that can be checked before a test runs. `usual_timeout` applies if none was given. On
   failure, `machine_at_fault` says whether the cause lies in the set-up and not in the options. */
target *target_open(const target_options *options, double usual_timeout, bool *machine_at_fault,
                    GError **error);
void target_free(target *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(target, target_free)

/* The shipped defects and the user's, as `options` ask for them. */
bool target_read_defects(const target_options *options, GPtrArray *defects, GError **error);

/* Whether --fail-on names the defect. */
bool target_fails_on(const target *self, const defect *known);

/* The file that a --clblast option means; `version` is set if the option tells it. */
char *target_find_library(const target_options *options, char **version, GError **error);

/* Appends a word so that a shell reads it back unchanged. */
void target_append_word(GString *command, const char *word);

/* The command that repeats a case or a scenario on this target. */
char *target_replay_command(const target *self, const worker_settings *where, binding_id binding,
                            const char *what);
