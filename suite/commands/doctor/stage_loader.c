/* The ICD loaders, through which programs reach the drivers, and the drivers' kernel caches. */
#include "trials.h"

#include "advice.h"
#include "links.h"
#include "other_loaders.h"
#include "system.h"
#include "worker_process.h"

bool stage_opens(examination *self, const char *library, fault otherwise) {
    g_auto(probe_result) opened = probe_open(library, NULL, self->timeout);
    otherwise.seen = opened.problem;
    if (opened.answer)
        stage_fact(self->stage, "%s", channel_text(opened.answer, "path"));
    else
        links_explain(self->stage, library, otherwise);
    return opened.answer != NULL;
}

bool stage_loader(examination *self) {
    static const char *const names[] = {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                                        "OPENCL_VENDOR_PATH", "OCL_ICD_PLATFORM_SORT",
                                        "OCL_ICD_DEFAULT_PLATFORM"};
    const char *cause = "There is no working ICD loader, through which programs reach OpenCL.";
    bool opens =
        stage_opens(self, SYSTEM_OPENCL, (fault){"loader-missing", NULL, cause, GET_LOADER});
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_getenv(names[i]) && *g_getenv(names[i]))
            stage_fact(self->stage, "%s=%s", names[i], g_getenv(names[i]));
    g_autoptr(GPtrArray) others = trial_suspects(NULL);
    FOR_EACH_IN (const char, name, others)
        stage_fact(self->stage, "%s=%s", name, g_getenv(name));
    return opens;
}

fault drivers_death(const probe_result *result, const char *doing, const char *fix) {
    const char *seen = phrase("while %s, %s", doing, result->problem);
    if (result->hung)
        return (fault){"driver-hangs", seen,
                       "The driver hangs, and with it every program that uses it.", fix};
    return (fault){"driver-crashes", seen,
                   "The driver crashes, and with it every program that uses it.", fix};
}

bool drivers_report_death(stage_report *stage, const probe_result *result, const char *doing,
                          const char *fix) {
    stage_add_fault(stage, drivers_death(result, doing, fix));
    return false;
}

bool stage_try_system_vendors(const examination *self, const attempt *failing, fault *found) {
    if (!trial_with(self, failing, "OCL_ICD_VENDORS", SYSTEM_VENDORS))
        return false;
    *found = (fault){"other-loader-lacks-platform", found->seen,
                     "Their ICD loader looks for drivers in a folder of its own. So those programs "
                     "fail, while clinfo and these tests, which use the system's loader, work.",
                     "export OCL_ICD_VENDORS=" SYSTEM_VENDORS
                     "\nOr, in a conda environment, install the package ocl-icd-system.",
                     "With that variable, the platform is there."};
    return true;
}

const char *stage_loader_problem(const examination *self, const void *path) {
    g_auto(probe_result) listed = probe_list_through(path, self->timeout);
    const json_t *platforms = json_object_get(listed.answer, "platforms"),
                 *absent = platform_absent_from(self->platforms, platforms);
    return !absent          ? NULL
           : listed.problem ? phrase("fails: %s", listed.problem)
           : json_array_size(platforms)
               ? phrase("lacks the platform \"%s\"", channel_text(absent, "name"))
               : "finds no platform (status -1001)";
}

static void try_loader(examination *self, const other_loader *which) {
    const char *problem = stage_loader_problem(self, which->path);
    if (!problem) {
        stage_fact(self->stage, "%s get %s, which offers the same platforms", which->users,
                   which->path);
        return;
    }
    fault found = {"other-loader-lacks-platform",
                   phrase("%s get the ICD loader %s, which %s", which->users, which->path, problem),
                   "That loader does not find the drivers that the system's finds. So those "
                   "programs fail, while clinfo and these tests work.",
                   "Remove that loader, so that they get the system's.",
                   "OCL_ICD_VENDORS=" SYSTEM_VENDORS " does not help."};
    stage_try_system_vendors(self, &(attempt){stage_loader_problem, which->path}, &found);
    stage_add_fault(self->stage, found);
}

bool stage_other_loaders(examination *self) {
    g_auto(probe_result) own = probe_open(SYSTEM_OPENCL, NULL, self->timeout);
    g_autofree char *version = NULL,
                    *library = self->options->clblast
                                   ? target_find_library(self->options, &version, NULL)
                                   : NULL;
    g_autoptr(GArray) others = other_loaders_find(channel_text(own.answer, "path"), library);
    FOR_EACH (const other_loader, each, others)
        try_loader(self, each);
    if (others->len == 0)
        stage_fact(self->stage, "this environment brings no ICD loader of its own");
    return true;
}

bool stage_kernel_cache(examination *self) {
    bool usable = true;
    FOR_EACH_DRIVER (profile) {
        const char *problem = kernel_cache_problem(profile);
        if (!problem || !kernel_cache_is_needed(profile))
            continue;
        const char *fix = phrase("Set %s to a folder that you can write, on a disk with room.",
                                 profile->cache_variable);
        if (g_getenv(profile->cache_variable))
            usable = stage_fault(self->stage, "kernel-cache-unusable", problem,
                                 phrase("%s compiles each kernel into that folder. Without it, it "
                                        "aborts, offers no device, or fails to build programs.",
                                        profile->name),
                                 fix);
        else
            stage_fact(
                self->stage,
                "%s. The tests use a temporary folder, but your own programs will fail with %s. %s",
                problem, profile->name, fix);
    }
    if (self->stage->facts->len == 0 && usable)
        stage_fact(self->stage, "no driver lacks a folder for its compiled kernels");
    return usable;
}
