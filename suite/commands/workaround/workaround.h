/* The parameter sets that `workaround` replaces, and what it has found out about them. */
#pragma once

#include "run.h"

/* One of the library's sets, and what is to take its place. */
typedef struct {
    tuning_set tuned;
    tuning_set chosen;  /* without a kernel if none was found to be right */
    GPtrArray *devices; /* emulated_device: those that get `tuned` */
    char *defects;      /* the ids of those that follow from `tuned`, with commas; or NULL */
    bool restored;      /* `chosen` is the baseline's */
    /* How long the sample routine takes with a cure, over how long with `tuned`; 0 if not timed. */
    double cost;
} set_change;

typedef struct {
    run_request request;  /* what the command line says; it has no tests */
    GPtrArray *functions; /* those that the application may call */
    /* Without --as-device: the device at hand, and how CLBlast names it. */
    device_run *real;
    emulated_device real_name;
    GPtrArray *devices;   /* emulated_device: those of --as-device, or `real_name` */
    GPtrArray *changes;   /* set_change */
    outcome_store *store; /* for --as-device all; not owned */
    /* One suite, with the tests that decided, and PROPERTY_UNMET for what could not be checked. */
    report *results;
    suite_result *suite;
    GPtrArray *remarks; /* sentences for the file's first comment, and for the console */
} workaround;

/* `letters` are the precisions that the application's language has. */
workaround *workaround_new(const run_request *request, const char *letters, GError **error);
void workaround_free(workaround *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workaround, workaround_free)

/* The two steps. Each fails only if the machine does; an interrupt leaves a test that has not run.
 */
bool workaround_cure(workaround *self, GError **error);
bool workaround_restore(workaround *self, const target *old, GError **error);

/* The change of that set, which is added if it is new. */
set_change *workaround_change(workaround *self, const tuning_set *tuned);

/* The chosen sets, in an array that does not own them. */
GPtrArray *workaround_sets(const workaround *self);

/* Whether the application calls a function that runs the kernel in that precision. */
bool workaround_uses(const workaround *self, const kernel_family *kernel, const precision *type);

bool workaround_affects(const workaround *self, const defect *known, const emulated_device *which);

#define workaround_remark(self, ...) g_ptr_array_add((self)->remarks, g_strdup_printf(__VA_ARGS__))

/* The same for what was asked for and could not be done, which the verdict then counts. */
#define workaround_unmet(self, ...)                                                                \
    suite_add_once((self)->suite, PROPERTY_UNMET, phrase(__VA_ARGS__))

static inline const char *workaround_set_title(const tuning_set *set) {
    return phrase("%s in precision %s", set->kernel->name, set->precision->letter);
}

/* Those of an array of emulated_device, with semicolons between them. */
char *workaround_titles(const GPtrArray *devices);
