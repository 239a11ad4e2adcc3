#include "doctor.h"

#include "interrupt.h"
#include "stages.h"
#include "workspace.h"

enum { BRIEF_TIMEOUT = 10, USUAL_TIMEOUT = 30, COMPILE_TIMEOUT = 180 };

#define DECLARE(id, name, folder) extern const binding_examiner name##_examiner;
#define ADDRESS(id, name, folder) &name##_examiner,
BINDINGS(DECLARE)
static const binding_examiner *const examiners[] = {BINDINGS(ADDRESS)};

static const stage_row of_machine[] = {
    {"loader", "ICD loader", stage_loader},
    {"cache", "Kernel cache", stage_kernel_cache},
    {"drivers", "Drivers", stage_drivers, {stage_loader, stage_kernel_cache}},
    {"platforms", "Platforms", stage_platforms, {stage_drivers}},
    {"other_loaders", "Other loaders", stage_other_loaders, {stage_platforms}},
    {"devices", "Devices", stage_devices, {stage_platforms}, .slow = true},
    {"clblast", "CLBlast", stage_clblast},
    {"package", "Package", stage_package, {stage_clblast}, .slow = true},
    {"together", "Both at once", stage_together, {stage_platforms, stage_clblast}},
    {"openblas", "OpenBLAS", stage_openblas},
    {"worker", "Worker", stage_worker, {stage_devices, stage_together, stage_openblas}, true},
    {"limits", "Limits", stage_limits, {stage_worker}, .slow = true},
    {"routine", "Routine", stage_routine, {stage_limits}, .slow = true},
    {0},
};

static void add_rows(GArray *all, const stage_row *rows) {
    for (; rows && rows->id; rows++)
        g_array_append_vals(all, rows, 1);
}

/* `blockers` has, for each earlier stage, why its dependents cannot run, or NULL. */
static const char *blocker_of(const stage_row *rows, const stage_row *row,
                              const char *const *blockers) {
    for (const stage_row *earlier = rows; earlier < row; earlier++)
        for (size_t i = 0; i < MOST_NEEDS; i++)
            if (row->needs[i] == earlier->run && blockers[earlier - rows])
                return blockers[earlier - rows];
    return NULL;
}

static void examination_clear(examination *self) {
    FOR_EACH (const driver, each, self->drivers)
        json_decref(each->platforms);
    g_array_unref(self->drivers);
    json_decref(self->platforms);
    g_ptr_array_unref(self->devices);
    g_ptr_array_unref(self->usable);
    g_ptr_array_unref(self->working);
    g_clear_pointer(&self->tested, target_free);
    FOR_EACH_BINDING (id)
        if (examiners[id]->end)
            examiners[id]->end(self->of_binding[id]);
}

diagnosis *doctor_examine(const target_options *options, bool brief, GError **error) {
    if (!workspace_temporary(error))
        return NULL;
    double given = options->timeout, timeout = given > 0 ? given : USUAL_TIMEOUT;
    examination self = {.options = options,
                        .timeout = brief ? MIN(BRIEF_TIMEOUT, timeout) : timeout,
                        .compile_timeout = given > 0 ? given : COMPILE_TIMEOUT,
                        .brief = brief,
                        .drivers = g_array_new(false, false, sizeof(driver)),
                        .devices = g_ptr_array_new_with_free_func(g_free),
                        .usable = g_ptr_array_new(),
                        .working = g_ptr_array_new()};
    g_autoptr(diagnosis) result = diagnosis_new();
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(stage_row));
    add_rows(all, of_machine);
    FOR_EACH_BINDING (id) {
        self.of_binding[id] = examiners[id]->begin ? examiners[id]->begin() : NULL;
        add_rows(all, examiners[id]->stages);
    }
    const stage_row *rows = &g_array_index(all, stage_row, 0);
    g_autofree const char **blockers = g_new0(const char *, all->len);
    for (size_t i = 0; i < all->len && !interrupt_requested(); i++) {
        if (brief && rows[i].slow)
            continue;
        gint64 start = g_get_monotonic_time();
        self.stage = diagnosis_add_stage(result, rows[i].id, rows[i].title);
        blockers[i] = self.stage->not_run = blocker_of(rows, &rows[i], blockers);
        if (!blockers[i] && !rows[i].run(&self))
            blockers[i] = phrase("it needs the stage \"%s\"", rows[i].title);
        self.stage->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    examination_clear(&self);
    if (!interrupt_requested())
        return g_steal_pointer(&result);
    return fail_null(error, "interrupted");
}

diagnosis *doctor_audit(const char *release, const char *older, GError **error) {
    binding_id id = 0;
    while (!examiners[id]->audit)
        id++;
    return examiners[id]->audit(release, older, error);
}
