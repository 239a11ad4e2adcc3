/* Known defects. docs/known-defects.md gives the file format. */
#pragma once

#include "condition.h"
#include "defect_record.h"
#include "evidence.h"
#include "libraries.h"
#include "plan.h"

/* From `since` up to but not including `fixed`; either may be NULL. */
typedef struct {
    bool given;
    char *since, *fixed;
} version_range;

typedef struct {
    char *id, *summary, *cause, *upstream, *workaround;
    /* Its smallest case, or the id of a test that shows it; or NULL. */
    char *example;
    defect_severity severity;
    /* The library that it lies in, or NULL for whichever is tested; and the releases of that. */
    const library_row *library;
    version_range releases;
    /* The binding that it lies in, or NULL; and the releases of that binding's own product. */
    const binding *binding;
    unsigned bindings; /* a bit for that one, and for each further one that has it too */
    version_range product;
    const char *system; /* spelt as SYSTEM_NAME is; NULL matches all */
    /* Globs; NULL matches all. */
    GStrv devices, routines, tests, subjects;
    condition *when;
    char *when_text;
    unsigned failures; /* a bit for each failure_kind */
    /* Its evidence, if any. */
    prediction_id prediction;
    const cure *cure;
    /* Timing decides whether it shows, so that its absence proves nothing. */
    bool intermittent;
    /* Its condition takes in cases that it leaves right. */
    bool partial;
} defect;

/* What is being tested. A NULL version is unknown, and gets the defects that are still open. */
typedef struct {
    const char *clblast_version, *product_versions[BINDING_COUNT];
    const char *device;   /* its name, platform and driver; or a host library's kernel set */
    const char *emulated; /* the title of the device that it stands for, or NULL */
    const char *asked;    /* the ids of those that count in every version, with commas; or NULL */
    const library_row *library; /* NULL for CLBlast */
} defect_context;

/* An empty array of defect. */
GPtrArray *defects_new(void);

/* Appends the defects of a file; on failure the message names the line. */
bool defects_read(GPtrArray *defects, const char *path, GError **error);

bool defect_affects(const defect *self, const defect_context *context);

/* The one with that id, in any letter case. Otherwise the error names the nearest. */
const defect *defects_find(const GPtrArray *defects, const char *id, GError **error);

/* The same for two lists exactly if they excuse the same, however their files are written. */
char *defects_checksum(const GPtrArray *defects);

/* The binding through which to show it. */
binding_id defect_binding(const defect *self);

/* Whether it makes a valid call return a wrong result. */
bool defect_is_wrong_answer(const defect *self);

/* False only if no call meets its condition on a device with these precisions (letters out of
   SDCZH) and kernel parameters. */
bool defect_can_happen(const defect *self, const char *letters, const device_parameters *own);

/* The same for one function. */
bool defect_can_happen_in(const defect *self, const function *called, const device_parameters *own);

/* The functions that it is listed for, with commas; NULL if it names none. */
char *defect_functions(const defect *self);

/* Whether some devices have it and others do not, by their parameters or by their names. */
bool defect_depends_on_device(const defect *self);

/* Whether it can apply to any case of the test. */
bool defect_concerns(const defect *self, const test *which);

/* For a test that it concerns: whether it applies to this case, and whether it has findings of this
   kind and subject. Its evidence is weighed in excuses.h. */
bool defect_covers(const defect *self, case_facts *facts);
bool defect_lists(const defect *self, const test *which, const finding *found);

/* Its summary, with the release that fixes it. */
char *defect_describe(const defect *self);

/* A record of what the list says about it, before any run. */
defect_record *defect_new_record(const defect *self);
