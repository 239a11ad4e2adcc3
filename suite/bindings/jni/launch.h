/* Starts LoadingProbe in a plain `java` process, and judges what comes of it. */
#pragma once

#include "binding_setup.h"
#include "java.h"
#include "outcome.h"
#include "worker_process.h"

#define LAUNCH_MAIN_CLASS "LoadingProbe"

/* Its paths are interned. */
typedef struct {
    /* Set before launch_prepare. Without a device, the probe loads the classes and makes no call.
     */
    worker_settings where;
    const char *java_home, *given_classpath;
    double timeout;
    outcome *result;

    const char *folder;       /* private to this launch */
    const char *temporary;    /* java.io.tmpdir, in that folder */
    const char *library_path; /* java.library.path and LD_LIBRARY_PATH, or NULL */
    /* The probe's jar, the jars under test, and the two together; all as Java can read them. */
    const char *probe, *jars, *classpath;
    bool interrupted;
} launch;

/* All functions here return false once `result` has a finding or the run is interrupted. */
bool launch_prepare(launch *self);

/* Reports a failure of our own, such as a full disk. */
bool launch_give_up(launch *self, const GError *error);

/* Copies JOCLBlast's natives into a folder, and makes that the library path. Where the class path
   bundles no CLBlast, the one of `where` is used. */
bool launch_use_library_path(launch *self);

/* `arguments` follow the JVM's options, and end in NULL. NULL if it could not start. */
child *launch_start(launch *self, const char *const *arguments);

/* Waits for its end. The subject of a finding is `step`. */
bool launch_judge(launch *self, child *process, const char *step);

/* Both in one; NULL arguments run the probe on `classpath`. */
bool launch_run(launch *self, const char *step, const char *const *arguments);

/* The loading group: JOCLBlast in a JVM that is left to itself, as applications meet it. */
scenario_runner loading_run;
