#include "doctor.h"

#include "interrupt.h"
#include "stages.h"
#include "workspace.h"

enum { BRIEF_TIMEOUT = 10, USUAL_TIMEOUT = 30, COMPILE_TIMEOUT = 180, MOST_NEEDS = 4 };

typedef struct {
    const char *id, *title;
    stage_function *run;
    stage_function *needs[MOST_NEEDS];
    bool slow;
} stage_row;

static const stage_row rows[] = {
    {"loader", "ICD loader", stage_loader},
    {"cache", "Kernel cache", stage_kernel_cache},
    {"drivers", "Drivers", stage_drivers, {stage_loader, stage_kernel_cache}},
    {"platforms", "Platforms", stage_platforms, {stage_drivers}},
    {"other_loaders", "Other loaders", stage_other_loaders, {stage_platforms}},
    {"devices", "Devices", stage_devices, {stage_platforms}, .slow = true},
    {"clblast", "CLBlast", stage_clblast},
    {"together", "Both at once", stage_together, {stage_platforms, stage_clblast}},
    {"openblas", "OpenBLAS", stage_openblas},
    {"jvm", "JVM", stage_jvm},
    {"classpath", "Class path", stage_classpath},
    {"natives", "Natives", stage_natives, {stage_classpath}},
    {"temporary", "java.io.tmpdir", stage_temporary, {stage_jvm, stage_classpath}},
    {"binding", "Binding", stage_binding, {stage_clblast, stage_classpath}},
    {"classes",
     "Classes",
     stage_classes,
     {stage_loader, stage_kernel_cache, stage_jvm, stage_natives},
     .slow = true},
    {"routine", "Routine", stage_routine, {stage_devices, stage_together, stage_openblas}, true},
};

/* `blockers` has, for each earlier stage, why its dependents cannot run, or NULL. */
static const char *blocker_of(const stage_row *row, const char *const *blockers) {
    for (const stage_row *earlier = rows; earlier < row; earlier++)
        for (size_t i = 0; i < MOST_NEEDS; i++)
            if (row->needs[i] == earlier->run && blockers[earlier - rows])
                return blockers[earlier - rows];
    return NULL;
}

static void examination_clear(examination *self) {
    for (guint i = 0; i < self->drivers->len; i++)
        json_decref(g_array_index(self->drivers, driver, i).platforms);
    g_array_unref(self->drivers);
    json_decref(self->platforms);
    g_ptr_array_unref(self->devices);
    g_ptr_array_unref(self->usable);
    g_clear_pointer(&self->jars, inventory_free);
}

diagnosis *doctor_examine(const target_options *options, bool brief, GError **error) {
    if (!workspace_temporary(error))
        return NULL;
    double given = options->timeout, timeout = given > 0 ? given : USUAL_TIMEOUT;
    examination self = {.options = options,
                        .timeout = brief ? MIN(BRIEF_TIMEOUT, timeout) : timeout,
                        .compile_timeout = given > 0 ? given : COMPILE_TIMEOUT,
                        .drivers = g_array_new(false, false, sizeof(driver)),
                        .devices = g_ptr_array_new_with_free_func(g_free),
                        .usable = g_ptr_array_new()};
    g_autoptr(diagnosis) result = diagnosis_new();
    const char *blockers[G_N_ELEMENTS(rows)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(rows) && !interrupt_requested(); i++) {
        if (brief && rows[i].slow)
            continue;
        gint64 start = g_get_monotonic_time();
        self.stage = diagnosis_add_stage(result, rows[i].id, rows[i].title);
        blockers[i] = self.stage->not_run = blocker_of(&rows[i], blockers);
        if (!blockers[i] && !rows[i].run(&self))
            blockers[i] = phrase("it needs the stage \"%s\"", rows[i].title);
        self.stage->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    examination_clear(&self);
    if (!interrupt_requested())
        return g_steal_pointer(&result);
    fail_with(error, "interrupted");
    return NULL;
}
