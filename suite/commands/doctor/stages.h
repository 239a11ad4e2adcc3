/* The stages of an examination. Each reports to `stage`, leaves what it learnt for the later ones,
   and returns whether those that depend on it can run. Not every fault stops them. */
#pragma once

#include "diagnosis.h"
#include "probe.h"
#include "target.h"

typedef enum {
    DRIVER_REGISTERED,  /* where the environment sends the ICD loader */
    DRIVER_PASSED_OVER, /* in the system's folder, while the environment sends the loader elsewhere
                         */
    DRIVER_UNREGISTERED,
} driver_standing;

/* One that loads. */
typedef struct {
    const char *library;
    const char *source; /* the .icd file or variable that names it, or NULL */
    driver_standing standing;
    json_t *platforms; /* those that it offers when it is the only driver */
} driver;

typedef struct {
    const target_options *options;
    double timeout;         /* for what compiles nothing */
    double compile_timeout; /* for the rest */
    bool brief;             /* nothing is to be compiled */
    stage_report *stage;

    GArray *drivers;    /* driver */
    json_t *platforms;  /* as probe_list gives them */
    GPtrArray *devices; /* device; all that are listed */
    GPtrArray *usable;  /* those of them that were chosen and ran a kernel */
    const char *library, *header;
    bool in_prefix; /* the library is installed, and does not lie in a build folder */
    bool platform_lost;
    target *tested; /* with the usable devices and the reference binding, once workers start */
    target_options tested_options;
    GPtrArray *working;              /* the devices of `tested` on which no call has failed */
    void *of_binding[BINDING_COUNT]; /* what a binding's own stages keep */
} examination;

typedef bool stage_function(examination *self);

stage_function stage_loader, stage_kernel_cache, stage_drivers, stage_other_loaders,
    stage_platforms, stage_devices;
stage_function stage_clblast, stage_package, stage_together, stage_openblas;
stage_function stage_worker, stage_limits, stage_routine;

enum { MOST_NEEDS = 4 };

/* A list ends in a row without an id. */
typedef struct {
    const char *id, *title;
    stage_function *run;
    stage_function *needs[MOST_NEEDS];
    bool slow;
} stage_row;

/* The doctor's part of a binding. The folder of a binding NAME defines NAME_examiner. Any member
   may be NULL. */
typedef struct {
    const stage_row *stages;
    /* Make and free its place in examination.of_binding. */
    void *(*begin)(void);
    void (*end)(void *kept);
    /* Examines a release of it, and perhaps an older one, without running their code. */
    diagnosis *(*audit)(const char *release, const char *older, GError **error);
} binding_examiner;

/* The variable that sends the ICD loader away from the system's folder, or NULL. */
const char *drivers_redirection(void);

/* The first of `platforms` whose name `others` lack, or NULL. */
const json_t *platform_absent_from(const json_t *platforms, const json_t *others);

/* Whether a library opens. If not, what the loader said becomes what was seen of the fault. */
bool stage_opens(examination *self, const char *library, fault otherwise);

/* Whether CLBlast exports an optional API, of which `symbol`, or NULL, is one function. If not, the
   stage says so, and it is a fault if that API's header is installed. */
bool stage_has_api(examination *self, binding_id api, const char *symbol, const char *header);

/* Whether what fails for lack of a platform works once its ICD loader reads the system's folder.
   `found` then says so. */
struct attempt;
bool stage_try_system_vendors(const examination *self, const struct attempt *failing, fault *found);

/* How the ICD loader at `path` falls short of the system's, or NULL. */
const char *stage_loader_problem(const examination *self, const void *path);

/* A driver that crashed or hung while `doing` something. */
fault drivers_death(const probe_result *result, const char *doing, const char *fix);
bool drivers_report_death(stage_report *stage, const probe_result *result, const char *doing,
                          const char *fix);

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"
